package dev.mom.work;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Code on the Vector API, which is handed out once the JIT has compiled it. Until then it makes an
 * object of every vector, and is a hundred times slower than scalar code. So a background thread
 * exercises it until it allocates no more, while the work goes on in scalar code. That costs a
 * processor tens of milliseconds, so it is done only for code that is asked for again and again.
 */
public final class WarmedCode<T> {
  /** How many passes through its loop the code makes in a warm-up call that does real work. */
  public static final int PASSES = 16;

  /**
   * The JIT compiles a method after enough calls, and calls with no passes cost nothing. Many real
   * calls would also make it compile the slow Java fallbacks of the vector operations.
   */
  private static final int EMPTY_CALLS_PER_ROUND = 400;

  /**
   * Empty calls can give the C2 compiler too little profile, and it then allocates vectors for
   * good. Code that is still slow after this many rounds, about three seconds, is generated again
   * and warmed with real calls.
   */
  private static final int QUICK_ROUNDS = 300;

  private static final int REAL_CALLS_PER_ROUND = 40;

  /** The waits grow, and after about two minutes the code is given up. */
  private static final int MOST_ROUNDS = 2000;

  private static final int MICROSECONDS_MORE_PER_ROUND = 60;

  /** A warm-up rests once nobody has asked for this long, so that an idle host stays idle. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final ScheduledThreadPoolExecutor BACKGROUND =
      new ScheduledThreadPoolExecutor(1, ParallelTasks.daemons("mom-warm-up"));

  static {
    BACKGROUND.setKeepAliveTime(1, TimeUnit.SECONDS);
    BACKGROUND.allowCoreThreadTimeOut(true);
  }

  private final Supplier<T> maker;
  private final Function<T, IntConsumer> exerciser;
  private final int quickRounds;
  private final AtomicBoolean resting = new AtomicBoolean(true);
  private volatile @Nullable T warm;
  private volatile boolean askedBefore;
  private volatile long lastAsked;

  // Only the background thread uses these.
  private @Nullable T cold;
  private int round;

  private WarmedCode(Supplier<T> maker, Function<T, IntConsumer> exerciser, int quickRounds) {
    this.maker = maker;
    this.exerciser = exerciser;
    this.quickRounds = quickRounds;
  }

  /**
   * Code in a class that is generated on first need.
   *
   * @param exerciser gives a call of the code on scratch memory, for {@link #PASSES} passes through
   *     its loop or for none. It allocates nothing itself, and returns at once for none
   */
  public static <T> WarmedCode<T> generated(Supplier<T> maker, Function<T, IntConsumer> exerciser) {
    return new WarmedCode<>(maker, exerciser, QUICK_ROUNDS);
  }

  /**
   * Code in an ordinary class, which cannot be made anew.
   *
   * @param call calls it on the scratch memory, for {@link #PASSES} passes, and allocates nothing
   */
  public static <T> WarmedCode<T> written(Supplier<T> scratch, Consumer<T> call) {
    return new WarmedCode<>(scratch, memory -> passes -> call.accept(memory), 0);
  }

  /** The code if it is fast by now, and else null. The second call begins the warm-up. */
  public @Nullable T ifReady() {
    if (Simd.FORCED && warm == null) {
      warm = maker.get();
    }
    return ifWarm();
  }

  @Nullable T ifWarm() {
    if (warm == null) {
      lastAsked = System.nanoTime();
      if (askedBefore && resting.get() && resting.getAndSet(false)) {
        BACKGROUND.execute(this::resume);
      }
      askedBefore = true;
    }
    return warm;
  }

  boolean isResting() {
    return resting.get();
  }

  private void resume() {
    T code = cold == null ? maker.get() : cold;
    cold = code;
    exercise(
        code, exerciser.apply(code), Simd.instance("dev.mom.work.VectorPrimer", Runnable.class));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Code whose warm-up fails is never handed out.
  private void exercise(T code, IntConsumer call, Runnable primer) {
    primer.run();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    boolean quick = round < quickRounds;
    for (int i = 0; i < (quick ? EMPTY_CALLS_PER_ROUND : REAL_CALLS_PER_ROUND); i++) {
      call.accept(quick ? 0 : PASSES);
    }
    long before = threads.getCurrentThreadAllocatedBytes();
    call.accept(PASSES);
    if (threads.getCurrentThreadAllocatedBytes() == before) {
      warm = code;
    } else if (System.nanoTime() - lastAsked > PATIENCE_NANOS) {
      resting.set(true);
    } else if (++round == quickRounds) {
      cold = null;
      resume();
    } else if (round < MOST_ROUNDS) {
      BACKGROUND.schedule(
          () -> exercise(code, call, primer),
          (long) round * MICROSECONDS_MORE_PER_ROUND,
          TimeUnit.MICROSECONDS);
    }
  }
}
