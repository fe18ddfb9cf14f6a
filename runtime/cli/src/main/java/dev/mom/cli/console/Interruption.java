package dev.mom.cli.console;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C, gives the work a moment to delete a half-written file before the JVM ends. */
public final class Interruption extends Thread {
  private static final long GRACE_MILLISECONDS = 200;

  private final Console console;
  private final CountDownLatch ended = new CountDownLatch(1);

  private Interruption(Console console) {
    this.console = console;
  }

  public static Interruption watch(Console console) {
    Interruption interruption = new Interruption(console);
    Runtime.getRuntime().addShutdownHook(interruption);
    return interruption;
  }

  public void workEnded() {
    ended.countDown();
  }

  @Override
  public void run() {
    console.interrupted = true;
    try {
      if (!ended.await(GRACE_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        console.progress.clear();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
