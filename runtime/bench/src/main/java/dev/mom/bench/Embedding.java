package dev.mom.bench;

import com.sun.management.ThreadMXBean;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** Measures what embedding costs. Each line has a title, a figure, its limit and their unit. */
public final class Embedding {
  private static final int SCRIPTS = 100_000;
  private static final int LIMIT_MILLIS = 500;
  private static final String BOWL = "quadratic(eigenvalues: [1, 2])";

  private Embedding() {}

  public static void main(String[] arguments) {
    timeLimit("an endless loop", "while true { }");
    timeLimit("a huge `simulate`", "simulate(" + BOWL + ", gd(0.1), steps: 1e9, paths: 1e6)");
    timeLimit(
        "a `simulate` in a million dimensions",
        "simulate(quadratic(mu: 1, L: 2, dim: 1e6), polyak, steps: 1e6)");
    memoryLimit();
    try (Mom mom = Mom.builder().build()) {
      calls(mom);
      copies(mom);
      droppedScripts(mom);
    }
  }

  private static void report(String title, double measured, double most, String unit) {
    System.out.println(title + "\t" + measured + "\t" + most + "\t" + unit);
  }

  private static void timeLimit(String title, String code) {
    Mom mom = Mom.builder().timeLimit(Duration.ofMillis(LIMIT_MILLIS)).build();
    double late = millisToStop(mom.compile(code), MomException.Reason.TIME_LIMIT) - LIMIT_MILLIS;
    report("Time past the limit, " + title + ", worst of 5", late, 100, "ms");
  }

  private static void memoryLimit() {
    Script huge = Mom.builder().build().compile("fill(1e9, 0)");
    double millis = millisToStop(huge, MomException.Reason.MEMORY_LIMIT);
    report("Time to refuse a huge allocation, worst of 5", millis, 100, "ms");
  }

  private static double millisToStop(Script script, MomException.Reason reason) {
    long worst = 0;
    for (int turn = 0; turn < 5; turn++) {
      long start = System.nanoTime();
      try {
        script.run();
        throw new IllegalStateException("the script was not stopped");
      } catch (MomException stopped) {
        worst = Math.max(worst, System.nanoTime() - start);
        if (stopped.reason() != reason) {
          throw stopped;
        }
      }
    }
    return worst / 1e6;
  }

  private static void calls(Mom mom) {
    Script script = mom.compile("param kappa = 100; analyze(quadratic(mu: 1, L: kappa), rs_hb)");
    double[] micros = new double[15];
    int count = 200_000;
    for (int round = 0; round < micros.length; round++) {
      long start = System.nanoTime();
      for (int i = 0; i < count; i++) {
        if (!(script.run(Map.of("kappa", 100.0 + i)).get("efold").asDouble() > 1)) {
          throw new IllegalStateException("the script's answer is wrong");
        }
      }
      micros[round] = (System.nanoTime() - start) / 1e3 / count;
    }
    Arrays.sort(micros);
    report("A compiled script's `analyze`, from Java", micros[micros.length / 2], 5, "us");
  }

  private static void copies(Mom mom) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Script script = mom.compile("param v = []; v");
    double[] array = new double[1_000_000];
    script.run(Map.of("v", array)).asBuffer();
    long before = threads.getCurrentThreadAllocatedBytes();
    int entries = script.run(Map.of("v", array)).asBuffer().remaining();
    double copies = (threads.getCurrentThreadAllocatedBytes() - before) / (8.0 * entries);
    report(
        "A million entries in and out, from Java", Math.round(100 * copies) / 100.0, 1, "copies");
  }

  /** Each script has names and numbers of its own, and every tenth compiles a kernel of its own. */
  private static void droppedScripts(Mom mom) {
    long[] before = {};
    for (int i = 0; i < SCRIPTS + SCRIPTS / 5; i++) {
      if (i == SCRIPTS / 5) {
        before = liveBytes();
      }
      StringBuilder terms = new StringBuilder("x[k]");
      for (int bits = i / 10; bits > 0; bits /= 4) {
        terms.insert(0, new String[] {"abs(", "sin(", "cos(", "tanh("}[bits % 4]).append(')');
      }
      String method = "method m%d(a) { x[k+1] = %s - a * grad(x[k]) }\n".formatted(i, terms);
      String use = i % 10 == 0 ? "run(" + BOWL + ", m%d(0.1), steps: 2).f" : "m%d(0.1).a";
      mom.eval(method + use.formatted(i) + " + " + i);
    }
    long[] after = liveBytes();
    String title = " after 100,000 dropped scripts";
    report("Growth of the heap" + title, (after[0] - before[0]) / 0x1p20, 1, "MiB");
    report("Growth of metaspace" + title, (after[1] - before[1]) / 0x1p20, 1, "MiB");
  }

  private static long[] liveBytes() {
    System.gc();
    System.gc();
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .mapToLong(pool -> pool.getUsage().getUsed())
            .sum();
    return new long[] {
      ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(), metaspace
    };
  }
}
