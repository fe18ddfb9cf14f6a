package dev.mom.design;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;

/** Measures by how much trials miss their constraints, and keeps the best that meets them. */
final class BestFeasible {
  /** Constraints are promised to a relative 1e-9. */
  static final double TOLERANCE = 5e-10;

  /**
   * A trial that meets the constraints exactly is preferred, unless its objective is worse by more
   * than this share.
   */
  private static final double PRICE_OF_EXACTNESS = 1e-7;

  /** Two efolds that differ by less than this share differ by rounding. */
  private static final double TIE = 1e-14;

  /** Samples that come this close to 1 and never reach it are those of a rate, or its like. */
  private static final double NEARLY_ONE = 0.999;

  /** For each constraint, what a miss is measured against where the limit is 0. */
  private double[] units = {};

  /** The constraints whose values level off just below 1. */
  private final BitSet rates = new BitSet();

  private @Nullable Trial exact;
  private @Nullable Trial tolerated;

  /**
   * Takes each constraint's unit from the first samples, so that a search does not depend on the
   * units of the problem.
   */
  void calibrate(List<Trial> samples) {
    List<Outcome> known =
        samples.stream().map(Trial::outcome).filter(outcome -> !outcome.hasFailed()).toList();
    units = new double[known.isEmpty() ? 0 : known.get(0).values().length];
    for (int i = 0; i < units.length; i++) {
      double[] sizes = new double[known.size()];
      int count = 0;
      for (Outcome outcome : known) {
        sizes[count] = Math.abs(outcome.values()[i]);
        count += sizes[count] > 0 && Double.isFinite(sizes[count]) ? 1 : 0;
      }
      Arrays.sort(sizes, 0, count);
      units[i] = count == 0 ? 1 : sizes[count / 10];
      rates.set(i, count > 0 && sizes[count - 1] > NEARLY_ONE && sizes[count - 1] < 1);
    }
  }

  /** The relative amount by which one constraint is missed. */
  double miss(Outcome outcome, int constraint) {
    double value = outcome.values()[constraint];
    double limit = outcome.limits()[constraint];
    if (value <= limit) {
      return 0;
    }
    double miss = (value - limit) / unit(limit, constraint);
    if (rates.get(constraint) && limit > 0 && limit < 1) {
      // Without this, a penalty would level off too, and a search would run off to vanishing steps.
      miss *= (1 - limit) / Math.max(1 - value, Math.ulp(1.0));
    }
    return Double.isNaN(miss) ? Double.POSITIVE_INFINITY : miss;
  }

  private double unit(double limit, int constraint) {
    return limit != 0 ? Math.abs(limit) : constraint < units.length ? units[constraint] : 1;
  }

  /** How far a value is above its limit: on a logarithmic scale, except where it passes 0. */
  double signedMiss(Outcome outcome, int constraint) {
    double limit = outcome.limits()[constraint];
    double linear = Math.min(unit(limit, constraint), unit(0, constraint));
    return FastMath.asinh(outcome.values()[constraint] / linear) - FastMath.asinh(limit / linear);
  }

  /** The sum of the misses, with large ones on a logarithmic scale. */
  double miss(Outcome outcome) {
    double sum = outcome.hasFailed() ? Double.POSITIVE_INFINITY : 0;
    for (int i = 0; i < outcome.values().length; i++) {
      double miss = miss(outcome, i);
      sum += miss == 0 ? 0 : Math.log1p(miss);
    }
    return sum;
  }

  void enter(Trial trial) {
    double miss = miss(trial.outcome());
    if (miss <= TOLERANCE && beats(trial, tolerated)) {
      tolerated = trial;
    }
    if (miss == 0 && beats(trial, exact)) {
      exact = trial;
    }
  }

  private static boolean beats(Trial trial, @Nullable Trial best) {
    if (best == null) {
      return true;
    }
    Outcome mine = trial.outcome();
    Outcome other = best.outcome();
    if (!mine.isFinite() && !other.isFinite()) {
      return mine.distress() < other.distress();
    }
    return mine.objective() < other.objective()
        || (mine.objective() == other.objective() && mine.efold() < other.efold() * (1 - TIE));
  }

  /** The best trial that meets the constraints. Its objective may be infinite. */
  @Nullable Trial best() {
    if (exact == null || tolerated == null) {
      return tolerated;
    }
    double least = tolerated.outcome().objective();
    return exact.outcome().objective() > least + PRICE_OF_EXACTNESS * Math.abs(least)
        ? tolerated
        : exact;
  }
}
