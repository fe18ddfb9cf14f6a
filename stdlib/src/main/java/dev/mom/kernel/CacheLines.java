package dev.mom.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Finds where cache lines begin in an array. Java aligns arrays to 8 bytes only, and a vector loop
 * is a fifth slower when each load and store straddles two lines. The answer is only a hint: it
 * goes stale when the collector moves the array, and it changes no result.
 */
final class CacheLines {
  /** How many doubles a line holds. */
  static final int LENGTH = 8;

  private static final String PACKAGE = "jdk.internal.misc";

  /** The length of an array's header, in bytes. */
  private static final int HEADER = 16;

  private static final int REFERENCES_TO_TELL_THE_SCALE = 16;

  /** Reads an int of an object. It is null unless the JVM exports it, as the command's does. */
  private static final @Nullable MethodHandle READ = reader();

  /** Whether references count in bytes. Compressed ones count in eights in a large heap. */
  private static final boolean IN_BYTES = referencesAreInBytes();

  private CacheLines() {}

  /** The first index at which a line begins, or 0 where that is not known. */
  static int firstBoundary(double[] array) {
    int inDoubles = IN_BYTES ? reference(array) / Double.BYTES : reference(array);
    return READ == null ? 0 : -(inDoubles + HEADER / Double.BYTES) & (LENGTH - 1);
  }

  private static boolean referencesAreInBytes() {
    int bits = 0;
    for (int length = 0; length < REFERENCES_TO_TELL_THE_SCALE; length++) {
      bits |= reference(new double[length]);
    }
    return bits % Double.BYTES == 0;
  }

  /** The low bits of a reference. */
  private static int reference(Object object) {
    try {
      return READ == null ? 0 : (int) READ.invoke(new Object[] {object}, (long) HEADER);
    } catch (Throwable e) {
      throw new LinkageError("an array's place cannot be read", e);
    }
  }

  private static @Nullable MethodHandle reader() {
    if (!Object.class.getModule().isExported(PACKAGE, CacheLines.class.getModule())) {
      return null;
    }
    try {
      Class<?> unsafe = Class.forName(PACKAGE + ".Unsafe");
      MethodType type = MethodType.methodType(int.class, Object.class, long.class);
      return MethodHandles.lookup()
          .findVirtual(unsafe, "getInt", type)
          .bindTo(unsafe.getMethod("getUnsafe").invoke(null));
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
