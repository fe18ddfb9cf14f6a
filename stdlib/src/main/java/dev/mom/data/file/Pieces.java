package dev.mom.data.file;

import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Refusal;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into pieces of whole lines, which are parsed on several threads. A piece does not
 * know its line numbers, so a file with an error is read again in one go, to say where the error
 * is.
 */
final class Pieces {
  /** In characters. Small enough to stay in the processor's cache from decoding to parsing. */
  static final int LONGEST = 1 << 18;

  /**
   * @param index its place among the pieces, from 0
   */
  record Piece(int index, Reader text) {}

  interface Parser {
    /** Returns an action that stores the result. The actions run one at a time, in file order. */
    Runnable parse(Piece piece) throws IOException;
  }

  /** One attempt at reading a file, with {@link #parse} or without. */
  interface Attempt<T> {
    T read(boolean inPieces) throws IOException;
  }

  private record Job(Piece piece, CompletableFuture<Runnable> store) {}

  private final Reader text;
  private final Queue<Job> waiting = new ArrayDeque<>();
  private final char[] rest = new char[LONGEST];
  private int restLength;
  private int count;
  private volatile boolean failed;

  private Pieces(Reader text) {
    this.text = text;
  }

  /** Reads a large file in pieces. If it is small, or that fails, reads it whole. */
  static <T> T orWhole(DataFile file, Budget budget, Attempt<T> attempt) {
    try {
      if (budget.threads() > 1 && file.hasBytes(2 * LONGEST)) {
        try {
          return attempt.read(true);
        } catch (Refusal withoutItsLine) {
          // The attempt below meets the same error, and knows its line.
        }
      }
      return attempt.read(false);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Refuses if the parser does, the text cannot be read, or a line is longer than a piece. */
  static void parse(Reader text, Budget budget, Parser parser) {
    Pieces pieces = new Pieces(text);
    int threads = budget.threads();
    ParallelTasks.run(threads, threads, () -> thread -> pieces.work(parser, budget));
    if (pieces.failed) {
      throw new Refusal("the file cannot be read in pieces");
    }
  }

  private void work(Parser parser, Budget budget) {
    try {
      budget.reserve((long) LONGEST * Character.BYTES);
      char[] buffer = new char[LONGEST];
      for (Job job = next(buffer); job != null; job = next(buffer)) {
        job.store().complete(parser.parse(job.piece()));
        storeFinished();
      }
    } catch (Refusal | IOException | UncheckedIOException e) {
      failed = true;
    } catch (RuntimeException | Error e) {
      failed = true;
      throw e;
    }
  }

  private synchronized @Nullable Job next(char[] buffer) throws IOException {
    System.arraycopy(rest, 0, buffer, 0, restLength);
    int filled = restLength;
    for (int read = 0; read >= 0 && filled < LONGEST && !failed; ) {
      read = text.read(buffer, filled, LONGEST - filled);
      filled += Math.max(0, read);
    }
    int end = filled < LONGEST ? filled : afterLastLine(buffer);
    if (end == 0 && filled > 0) {
      failed = true;
    }
    if (filled == 0 || failed) {
      return null;
    }
    restLength = filled - end;
    System.arraycopy(buffer, end, rest, 0, restLength);
    Piece piece = new Piece(count++, new CharArrayReader(buffer, 0, end));
    Job job = new Job(piece, new CompletableFuture<>());
    synchronized (waiting) {
      waiting.add(job);
    }
    return job;
  }

  private static int afterLastLine(char[] buffer) {
    int end = buffer.length;
    // A carriage return at the very end may be the first half of a line end.
    while (end > 0 && buffer[end - 1] != '\n' && (buffer[end - 1] != '\r' || end == LONGEST)) {
      end--;
    }
    return end;
  }

  private void storeFinished() {
    synchronized (waiting) {
      while (!waiting.isEmpty() && waiting.element().store().isDone()) {
        waiting.remove().store().join().run();
      }
    }
  }
}
