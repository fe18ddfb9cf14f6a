package dev.mom.analysis;

import dev.mom.analysis.linear.NotLinear;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.method.Method;
import dev.mom.method.Tuning;
import dev.mom.work.Budget;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads alpha, beta and nu straight from a tuning, for a method in which each of them is one of the
 * parameters or 0. Sweeps and designs then skip the matrices.
 */
final class GmmShortcut {
  // Each of alpha, beta and nu is given by a parameter's index, or by one of these.
  private static final int ZERO = -1;
  private static final int OTHER = -2;
  private static final GmmShortcut NONE = new GmmShortcut(OTHER, OTHER, OTHER, false);
  private static final Map<Method, GmmShortcut> FOUND =
      Collections.synchronizedMap(new WeakHashMap<>());

  private record Recent(WeakReference<Method> method, GmmShortcut shortcut) {}

  /** A sweep asks for one method from all its threads, which must not queue for the map's lock. */
  private static volatile Recent recent = new Recent(new WeakReference<>(null), NONE);

  private final int alpha;
  private final int beta;
  private final int nu;
  private final boolean lookAhead;

  private GmmShortcut(int alpha, int beta, int nu, boolean lookAhead) {
    this.alpha = alpha;
    this.beta = beta;
    this.nu = nu;
    this.lookAhead = lookAhead;
  }

  /** The tuning's form, or null where its method has no shortcut. */
  static @Nullable GmmForm of(Tuning tuning, Budget budget) {
    GmmShortcut at = of(tuning.method(), budget);
    if (at.alpha == OTHER || at.beta == OTHER || at.nu == OTHER) {
      return null;
    }
    double nu = read(tuning, at.nu);
    return new GmmForm(read(tuning, at.alpha), read(tuning, at.beta), nu, at.lookAhead && nu != 0);
  }

  private static GmmShortcut of(Method method, Budget budget) {
    Recent last = recent;
    if (last.method().refersTo(method)) {
      return last.shortcut();
    }
    GmmShortcut found = FOUND.get(method);
    if (found == null) {
      found = find(method, budget);
      FOUND.put(method, found);
    }
    recent = new Recent(new WeakReference<>(method), found);
    return found;
  }

  private static double read(Tuning tuning, int place) {
    return place == ZERO ? 0 : tuning.parameter(place);
  }

  /**
   * Tries the method at irrational parameters. Its coefficients are polynomials in them, so one
   * that equals a parameter there, to the last bit, is that parameter.
   */
  private static GmmShortcut find(Method method, Budget budget) {
    double[] probe = new double[method.parameters().size()];
    for (int i = 0; i < probe.length; i++) {
      probe[i] = 1 / Math.log(Math.PI + i);
    }
    try {
      if (!SettledForm.isPolynomial(method)) {
        return NONE;
      }
      Optional<GmmForm> found = GmmForm.of(new SettledForm(new Tuning(method, probe), budget));
      if (found.isEmpty()) {
        return NONE;
      }
      GmmForm form = found.get();
      return new GmmShortcut(
          place(form.alpha(), probe),
          place(form.beta(), probe),
          place(form.nu(), probe),
          form.lookAhead());
    } catch (NotLinear e) {
      return NONE;
    }
  }

  private static int place(double value, double[] probe) {
    for (int i = 0; i < probe.length; i++) {
      if (probe[i] == value) {
        return i;
      }
    }
    return value == 0 ? ZERO : OTHER;
  }
}
