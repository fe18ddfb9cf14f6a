package dev.mom.work;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads a pipe or a device, which may never answer, without escaping the run's budget. */
public final class Pipes {
  private static final int MOST_BYTES = 1 << 27;

  /** A cancellation that takes this long still feels immediate. */
  private static final long MILLIS_BETWEEN_POLLS = 20;

  private Pipes() {}

  /** All that the pipe carries. Another thread waits for it, while this one polls the budget. */
  public static byte[] readAll(Path pipe, Budget budget) throws IOException {
    FutureTask<byte[]> reading = new FutureTask<>(() -> read(pipe));
    Thread reader = new Thread(reading, "mom-pipe");
    reader.setDaemon(true);
    reader.start();
    try {
      while (true) {
        try {
          byte[] content = reading.get(MILLIS_BETWEEN_POLLS, TimeUnit.MILLISECONDS);
          budget.reserve(content.length);
          return content;
        } catch (TimeoutException notYet) {
          budget.poll();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Stopped(Stopped.Reason.CANCELLED, "the run was cancelled");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } finally {
      if (reading.cancel(true)) {
        release(pipe);
      }
    }
  }

  private static byte[] read(Path pipe) throws IOException {
    // An interrupt ends a channel's read, but not that of Files.newInputStream.
    try (InputStream stream = Channels.newInputStream(FileChannel.open(pipe))) {
      byte[] content = stream.readNBytes(MOST_BYTES);
      if (stream.read() >= 0) {
        throw new IOException("a pipe may carry at most 128 MB; save the data as a file");
      }
      return content;
    }
  }

  /** A thread that is still opening a named pipe ignores interrupts, and waits for a writer. */
  private static void release(Path pipe) {
    try {
      FileChannel.open(pipe, READ, WRITE).close();
    } catch (IOException | SecurityException notWritable) {
      // The thread then ends when a real writer comes.
    }
  }
}
