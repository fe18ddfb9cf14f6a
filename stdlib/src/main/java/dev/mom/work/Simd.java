package dev.mom.work;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Decides between vector and scalar code. The two give the same bits, so work may change from one
 * to the other at any point.
 */
public final class Simd {
  /** How many doubles the widest vector holds. */
  public static final int MOST_LANES = 8;

  private static final String MODULE = "jdk.incubator.vector";

  /** The system property that forces a path: {@code true} for vectors, {@code false} for none. */
  private static final String PROPERTY = "mom.vector";

  /** Whether vectors are used from the first step on, however slow that is. */
  static final boolean FORCED = Boolean.getBoolean(PROPERTY);

  /**
   * Warming up vector code takes some tenths of a second of a processor. It pays once the process
   * has about that much scalar arithmetic to do.
   */
  private static final long OPERATIONS_THAT_PAY = 3_000_000_000L;

  private static final AtomicLong operationsSoFar =
      new AtomicLong(FORCED ? OPERATIONS_THAT_PAY : 0);

  private Simd() {}

  /** Counts arithmetic that is about to be done, and says whether to do it on the Vector API. */
  public static boolean pays(double operations) {
    long counted = (long) Math.min(operations, OPERATIONS_THAT_PAY);
    boolean enough =
        operationsSoFar.get() >= OPERATIONS_THAT_PAY
            || operationsSoFar.addAndGet(counted) >= OPERATIONS_THAT_PAY;
    return enough && available();
  }

  /**
   * Adds up one thread's small pieces of work, and reports them to {@link #pays} only now and then,
   * since the count there is shared by all threads.
   */
  public static final class Meter {
    private static final double OPERATIONS_PER_REPORT = 1 << 20;

    private double unreported;
    private boolean pays = Simd.pays(0);

    public boolean pays(double operations) {
      if (!pays) {
        unreported += operations;
        if (unreported >= OPERATIONS_PER_REPORT) {
          pays = Simd.pays(unreported);
          unreported = 0;
        }
      }
      return pays;
    }
  }

  /** Whether this JVM has the Vector API and a compiler that makes it fast. */
  public static boolean available() {
    return Probe.AVAILABLE;
  }

  /** How many doubles a vector holds, where vectors are available: 2, 4 or 8. */
  public static int lanes() {
    return Probe.LANES;
  }

  /** A new object of a class that is compiled apart, as it uses the Vector API. */
  public static <T> T instance(String className, Class<T> type) {
    try {
      Constructor<? extends T> constructor =
          Class.forName(className).asSubclass(type).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the build lacks its vector code", e);
    }
  }

  /** Probes on first need, as loading the module would slow every start. */
  private static final class Probe {
    static final boolean AVAILABLE =
        !"false".equals(System.getProperty(PROPERTY)) && hasModule() && compilesWithC2();
    static final int LANES =
        AVAILABLE
            ? Math.min(MOST_LANES, Integer.parseInt(option("MaxVectorSize")) / Double.BYTES)
            : 1;

    private static boolean hasModule() {
      if (ModuleLayer.boot().findModule(MODULE).isPresent()) {
        return true;
      }
      // The command's manifest exports this package: --add-modules would print a warning.
      if (!Object.class.getModule().isExported("jdk.internal.module", Simd.class.getModule())
          || ModuleFinder.ofSystem().find(MODULE).isEmpty()) {
        return false;
      }
      try {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, MODULE);
        return true;
      } catch (ReflectiveOperationException e) {
        return false;
      }
    }

    private static boolean compilesWithC2() {
      return option("UseCompiler").equals("true")
          && option("TieredStopAtLevel").equals("4")
          && !option("UseJVMCICompiler").equals("true")
          && Integer.parseInt(option("MaxVectorSize")) >= 16;
    }

    /** A HotSpot flag's value, or "0" where this JVM has no such flag. */
    private static String option(String name) {
      try {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption(name)
            .getValue();
      } catch (IllegalArgumentException | NoClassDefFoundError e) {
        return "0";
      }
    }
  }
}
