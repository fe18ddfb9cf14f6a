package dev.mom.data;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import dev.mom.work.Workers;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into pieces of whole lines, which are parsed on several threads. A piece knows too
 * little to describe a fault, so a text that has one is left to be read again as a whole.
 */
final class Pieces {
  /** In characters. A piece stays in the cache from its decoding to its parsing. */
  static final int LONGEST = 1 << 18;

  /**
   * @param index its place among the pieces, from 0
   */
  record Piece(int index, Reader text) {}

  interface Parser {
    /** Gives a step that keeps the result. Those steps run one at a time, in the text's order. */
    Runnable parse(Piece piece) throws IOException;
  }

  private record Turn(Piece piece, CompletableFuture<Runnable> keep) {}

  private final Reader text;
  private final Queue<Turn> waiting = new ArrayDeque<>();
  private final char[] rest = new char[LONGEST];
  private int restLength;
  private int count;
  private volatile boolean failed;

  private Pieces(Reader text) {
    this.text = text;
  }

  /** False if the parser refused a piece, the text could not be read, or a line was too long. */
  static boolean parse(Reader text, Budget budget, Parser parser) {
    Pieces pieces = new Pieces(text);
    int threads = budget.threads();
    Workers.run(threads, threads, () -> thread -> pieces.work(parser, budget));
    return !pieces.failed;
  }

  /** Whether a file has enough pieces for threads to share. */
  static boolean pay(DataFile file, Budget budget) throws IOException {
    return budget.threads() > 1 && file.hasBytes(2 * LONGEST);
  }

  private void work(Parser parser, Budget budget) {
    try {
      budget.reserve((long) LONGEST * Character.BYTES);
      char[] buffer = new char[LONGEST];
      for (Turn turn = next(buffer); turn != null; turn = next(buffer)) {
        turn.keep().complete(parser.parse(turn.piece()));
        keepFinished();
      }
    } catch (Refusal | IOException | UncheckedIOException e) {
      failed = true;
    } catch (RuntimeException | Error e) {
      failed = true;
      throw e;
    }
  }

  private synchronized @Nullable Turn next(char[] buffer) throws IOException {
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
    Turn turn = new Turn(piece, new CompletableFuture<>());
    synchronized (waiting) {
      waiting.add(turn);
    }
    return turn;
  }

  private static int afterLastLine(char[] buffer) {
    int end = buffer.length;
    // A carriage return at the very end may be the first half of a line end.
    while (end > 0 && buffer[end - 1] != '\n' && (buffer[end - 1] != '\r' || end == LONGEST)) {
      end--;
    }
    return end;
  }

  private void keepFinished() {
    synchronized (waiting) {
      while (!waiting.isEmpty() && waiting.element().keep().isDone()) {
        waiting.remove().keep().join().run();
      }
    }
  }
}
