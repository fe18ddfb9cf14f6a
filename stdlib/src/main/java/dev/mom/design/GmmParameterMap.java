package dev.mom.design;

import dev.mom.analysis.GmmForm;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/** Finds a method's own parameters for a given alpha, beta and nu. It suits one thread. */
public final class GmmParameterMap {

  /** The relative step of a finite difference. */
  private static final double STEP = 1e-6;

  /** Two parameters that differ by less than this share are equal but for rounding. */
  private static final double SAME = 1e-12;

  /** A determinant below this share of its rows' sizes is the rounding of a difference. */
  private static final double SINGULAR = 1e-7;

  /** Newton's method ends at this relative error, which is the rounding of a double. */
  private static final double SOLVED = 2e-16;

  private static final int MOST_STEPS = 40;

  /**
   * The shares of a Newton step that are tried in turn. The second is nearly 1, as a step to a tiny
   * alpha can overshoot 0 by rounding alone.
   */
  private static final double[] STEP_SHARES = {1, 1 - STEP, 0.5, 0.2, 0.05, 0.01};

  /**
   * The ways to choose one, two or three of alpha, beta and alpha nu, in the order in which they
   * are tried.
   */
  private static final int[][] CHOICES = {{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}};

  private final Function<double[], Optional<GmmForm>> formOf;
  private final double[] probe;
  private final int[] matched;
  private final GmmSubfamily shape;

  /** Which of alpha, beta and nu each parameter is, or null unless each is one of them. */
  private final int @Nullable [] places;

  /** Neighbouring trials follow each other, so Newton's method starts where it last ended. */
  private double[] last;

  private @Nullable DMatrixRMaj slopes;

  private GmmParameterMap(
      Function<double[], Optional<GmmForm>> formOf, double[] probe, int[] matched, GmmForm form) {
    this.formOf = formOf;
    this.probe = probe;
    this.matched = matched;
    last = probe;
    if (form.nu() == 0) {
      shape = form.beta() == 0 ? GmmSubfamily.GD : GmmSubfamily.HEAVY_BALL;
    } else {
      shape =
          Math.abs(form.nu() / form.beta() - 1) < SAME ? GmmSubfamily.NESTEROV : GmmSubfamily.GMM;
    }
    int[] found = new int[probe.length];
    Arrays.setAll(found, i -> place(form, probe[i]));
    places = Arrays.stream(found).allMatch(place -> place >= 0) ? found : null;
  }

  /**
   * The spelling, if the method is within GMM and no parameter repeats what the others do.
   *
   * @param formOf is empty for parameters that are refused, or give a tuning outside GMM
   * @param probe generic parameters, with no coincidence among them
   */
  public static Optional<GmmParameterMap> of(
      Function<double[], Optional<GmmForm>> formOf, double[] probe) {
    Optional<GmmForm> form = formOf.apply(probe);
    for (int[] choice : CHOICES) {
      if (form.isPresent() && choice.length == probe.length) {
        GmmParameterMap spelling = new GmmParameterMap(formOf, probe, choice, form.get());
        if (spelling.isRegular(form.get())) {
          return Optional.of(spelling);
        }
      }
    }
    return Optional.empty();
  }

  private static int place(GmmForm form, double value) {
    return value == form.alpha() ? 0 : value == form.beta() ? 1 : value == form.nu() ? 2 : -1;
  }

  GmmSubfamily shape() {
    return shape;
  }

  /** False where alpha is fixed. */
  boolean choosesAlpha() {
    return matched[0] == 0;
  }

  private boolean isRegular(GmmForm form) {
    double[] at = coordinates(form);
    DMatrixRMaj found = slopesAt(probe, at);
    if (found == null) {
      return false;
    }
    double size = 1;
    for (int i = 0; i < at.length; i++) {
      size *= at[i] / probe[i];
    }
    return size != 0 && Math.abs(CommonOps_DDRM.det(found) / size) > SINGULAR;
  }

  /** Most spellings are linear in these, one parameter at a time. */
  private double[] coordinates(GmmForm form) {
    double[] all = {form.alpha(), form.beta(), form.alpha() * form.nu()};
    double[] chosen = new double[matched.length];
    Arrays.setAll(chosen, i -> all[matched[i]]);
    return chosen;
  }

  private @Nullable DMatrixRMaj slopesAt(double[] parameters, double[] at) {
    DMatrixRMaj found = new DMatrixRMaj(at.length, at.length);
    for (int j = 0; j < at.length; j++) {
      double[] moved = parameters.clone();
      moved[j] -= STEP * (moved[j] == 0 ? -probe[j] : moved[j]);
      Optional<GmmForm> form = formOf.apply(moved);
      if (form.isEmpty()) {
        return null;
      }
      double[] there = coordinates(form.get());
      for (int i = 0; i < at.length; i++) {
        found.set(i, j, (there[i] - at[i]) / (moved[j] - parameters[j]));
      }
    }
    return found;
  }

  /**
   * Null where the method has no such member. A method with fewer parameters than its shape matches
   * as much of the form as it can.
   */
  double @Nullable [] parameters(GmmForm form) {
    if (places != null) {
      double[] parameters = new double[places.length];
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] = places[i] == 0 ? form.alpha() : places[i] == 1 ? form.beta() : form.nu();
      }
      return parameters;
    }
    double[] found = solve(form, last);
    if (found == null) {
      slopes = null;
      found = solve(form, probe);
    }
    last = found == null ? probe : found;
    return found;
  }

  /** Newton's method, which keeps its Jacobian for as long as the error falls quickly. */
  private double @Nullable [] solve(GmmForm form, double[] start) {
    double[] target = coordinates(form);
    double[] sizes = coordinates(new GmmForm(form.alpha(), 1, 1 + Math.abs(form.nu())));
    double[] parameters = start;
    double[] at = coordinates(formOf.apply(start).orElseThrow());
    double before = Double.POSITIVE_INFINITY;
    for (int step = 0; step < MOST_STEPS; step++) {
      DMatrixRMaj miss = new DMatrixRMaj(at.length, 1);
      double error = 0;
      for (int i = 0; i < at.length; i++) {
        miss.set(i, target[i] - at[i]);
        error = Math.max(error, Math.abs(miss.get(i)) / sizes[i]);
      }
      if (error < SOLVED || (error < Math.sqrt(SAME) && error > before / 2)) {
        return parameters;
      }
      boolean stale = slopes == null || error > 0.01 || error > before / 20;
      DMatrixRMaj current = stale ? slopesAt(parameters, at) : slopes;
      slopes = current;
      before = error;
      DMatrixRMaj move = new DMatrixRMaj(at.length, 1);
      if (current == null || !CommonOps_DDRM.solve(current, miss, move)) {
        return null;
      }
      Optional<GmmForm> reached = Optional.empty();
      double[] from = parameters;
      for (int i = 0; reached.isEmpty(); i++) {
        if (i == STEP_SHARES.length) {
          return null;
        }
        double share = STEP_SHARES[i];
        parameters = new double[from.length];
        Arrays.setAll(parameters, j -> from[j] + share * move.get(j));
        reached = formOf.apply(parameters).filter(next -> next.alpha() > 0);
      }
      at = coordinates(reached.get());
    }
    return null;
  }
}
