package dev.mom.engine.interpreter;

import dev.mom.engine.sandbox.MemoryWatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run's garbage off its memory charge. Values never change, so what a call has made is
 * garbage unless its result holds it, and what a loop's rounds have made is garbage unless the
 * frame holds it.
 */
final class GarbageRefund {
  /** A loop is measured each time that it has reserved this part of the limit. */
  private static final int MEASURES_PER_LIMIT = 16;

  /** Gives a frame's measure a step for each reference that could fit in the limit with a value. */
  private static final int LIMIT_BYTES_PER_STEP = 32;

  /** A step of a measure takes about as long as filling this many bytes of a vector. */
  private static final int BYTES_PER_STEP = 128;

  /** A result's measure must be brief, as each level of a recursion repeats it. */
  private static final int STEPS_FOR_A_RESULT = 256;

  /** A call that has reserved less is quicker than its result's measure. */
  private static final int SMALL_CALL_BYTES = 1024;

  private final RunState run;

  /** Null if there is no limit, or if other threads may be adding to the charge. */
  private final @Nullable MemoryWatch watch;

  GarbageRefund(RunState run, @Nullable MemoryWatch watch) {
    this.run = run;
    this.watch = watch;
  }

  /** The charge so far, to be noted before a call. */
  long charge() {
    return watch == null ? 0 : watch.charge();
  }

  boolean isWorthFinding() {
    return watch != null && watch.reserved() > interval();
  }

  /** Refunds what the result does not hold, of all since the charge was {@code before}. */
  void afterCall(long before, Object result) {
    if (watch == null) {
      return;
    }
    if (result instanceof Double) {
      watch.refund(charge() - before);
    } else if (charge() - before > SMALL_CALL_BYTES && charge() > interval()) {
      keepOnly(result, before, charge() - before, STEPS_FOR_A_RESULT);
    }
  }

  /**
   * Sets the charge to {@code before} and what the root holds, up to {@code made}. Gives the steps
   * that the measure took.
   */
  private long keepOnly(Object root, long before, long made, long mostSteps) {
    Footprint footprint = new Footprint(run.params.values(), mostSteps);
    footprint
        .measure(root, made, run)
        .ifPresent(held -> Objects.requireNonNull(watch).refund(charge() - before - held));
    return footprint.steps();
  }

  private long reserved() {
    return watch == null ? 0 : watch.reserved();
  }

  private long limit() {
    return run.session.limits().bytes();
  }

  private long interval() {
    return limit() / MEASURES_PER_LIMIT;
  }

  /** Starts a loop, or a file's statements. */
  Rounds rounds() {
    return new Rounds();
  }

  final class Rounds {
    private final long chargeBefore = charge();
    private final long reservedBefore = reserved();
    private long due = reservedBefore + interval();

    /**
     * Now and then, charges the rounds for what the frame holds. That can raise the charge too: a
     * call may have been refunded for a field that an older result computed and kept.
     */
    void afterRound(Object[] frame, RunState run) {
      if (run.refunds && reserved() > due) {
        measure(frame);
      }
    }

    private void measure(Object[] frame) {
      long made = reserved() - reservedBefore;
      long steps = keepOnly(frame, chargeBefore, made, limit() / LIMIT_BYTES_PER_STEP);
      long effort = BYTES_PER_STEP * steps;
      long room = limit() - charge();
      // A slow measure waits for longer, but not until the charge has passed the limit.
      due = reserved() + Math.max(interval(), room > 0 ? Math.min(effort, room / 2) : effort);
    }
  }
}
