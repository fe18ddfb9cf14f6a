package dev.mom.work;

/** Carries cancellation, limits and progress into every long loop. Safe to share among threads. */
public interface Budget {
  /** Throws {@link Stopped} when the work must end. Call it every 0.01 to 10 milliseconds. */
  void poll();

  /** Announces an allocation before it is made. Throws {@link Stopped} if it would not fit. */
  void reserve(long bytes);

  /** How many threads the work may use, the calling one included. */
  int threads();

  /** Reports that a fraction, from 0 to 1, of a long task is done. 1 ends the task. */
  void progress(String task, double fraction);

  /** This budget with another number of threads, for work that already runs on several. */
  default Budget withThreads(int threads) {
    Budget whole = this;
    return new Budget() {
      @Override
      public void poll() {
        whole.poll();
      }

      @Override
      public void reserve(long bytes) {
        whole.reserve(bytes);
      }

      @Override
      public int threads() {
        return threads;
      }

      @Override
      public void progress(String task, double fraction) {
        whole.progress(task, fraction);
      }
    };
  }

  /** No limits, on all processors. */
  static Budget unlimited() {
    return unlimited(Runtime.getRuntime().availableProcessors());
  }

  /** No limits but the number of threads. */
  static Budget unlimited(int threads) {
    return new Budget() {
      @Override
      public void poll() {}

      @Override
      public void reserve(long bytes) {}

      @Override
      public int threads() {
        return threads;
      }

      @Override
      public void progress(String task, double fraction) {}
    };
  }
}
