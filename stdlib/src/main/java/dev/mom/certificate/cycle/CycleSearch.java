package dev.mom.certificate.cycle;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * Looks for a cycle whose gradients are taken at the corners of a regular polygon, after Goujaud,
 * Taylor and Dieuleveut (2023), and then for a start from which a run falls into it.
 */
public final class CycleSearch {
  private static final int LONGEST_PERIOD = 1024;

  /** Up to this period, the cycle may also visit the corners as a star. */
  private static final int LONGEST_STAR = 16;

  private static final int MOST_ORBITS = 8;
  private static final int LONGEST_WARM_UP = 10_000;

  /** The steps of all trial runs in the plane: a few tenths of a second. */
  private static final long MOST_STEPS = 1_500_000;

  private final SettledForm linear;
  private final double mu;
  private final double smoothness;
  private final Budget budget;
  private final Trajectory run;
  private final CycleDetector watcher;

  /** How long one run is watched. */
  private final int stepsPerTrial;

  private CycleSearch(SettledForm linear, double mu, double smoothness, Budget budget) {
    this.linear = linear;
    this.mu = mu;
    this.smoothness = smoothness;
    this.budget = budget;
    run = new Trajectory(linear, budget);
    watcher = new CycleDetector(run);
    // Near a corner the curvature is mu, where an accelerated method needs about sqrt(kappa) steps
    // to settle.
    stepsPerTrial =
        (int) (linear.warmUp() + Math.min(50_000, 500 + 30 * Math.sqrt(smoothness / mu)));
  }

  public static Optional<Cycle> find(
      SettledForm linear, double mu, double smoothness, Budget budget) {
    if (linear.steady().gradients() > 1
        || linear.first().gradients() > 0
        || linear.warmUp() > LONGEST_WARM_UP
        || mu == smoothness) {
      return Optional.empty();
    }
    CycleSearch search = new CycleSearch(linear, mu, smoothness, budget);
    List<Orbit> orbits = search.orbits();
    return search.inPlane(orbits).or(() -> search.launched(orbits));
  }

  private List<Orbit> orbits() {
    TransferFunctions method = linear.transfer(0);
    List<Orbit> orbits = new ArrayList<>();
    for (int period = 2; period <= LONGEST_PERIOD && orbits.size() < MOST_ORBITS; period++) {
      budget.poll();
      for (int turns = 1; turns <= (period <= LONGEST_STAR ? period / 2 : 1); turns++) {
        Orbit orbit = Orbit.of(method, turns, period);
        if (ArithmeticUtils.gcd(turns, period) == 1 && orbit.fits(mu, smoothness)) {
          orbits.add(orbit);
        }
      }
    }
    return orbits;
  }

  private Optional<Cycle> inPlane(List<Orbit> orbits) {
    List<CycleFunction> landscapes =
        orbits.stream().map(orbit -> CycleFunction.of(orbit, 2, mu, smoothness)).toList();
    List<UnaryOperator<double[]>> gradients =
        landscapes.stream().map(landscape -> landscape.compiledGradient(budget)).toList();
    for (int trial = 0; !orbits.isEmpty() && watcher.taken() < MOST_STEPS; trial++) {
      int which = trial % orbits.size();
      int period = orbits.get(which).period();
      double[] start = start(1 + trial / orbits.size(), period);
      int least = (int) linear.warmUp();
      if (watcher.cycles(gradients.get(which), period, start, least, stepsPerTrial + 8 * period)) {
        return Optional.of(new Cycle(landscapes.get(which).from(start, mu, smoothness), period));
      }
    }
    return Optional.empty();
  }

  /**
   * Starts at ever larger distances, spread evenly over one sector. The two factors are 1 / p and 1
   * / p^2 for the plastic number p, which give a low-discrepancy sequence.
   */
  private static double[] start(int trial, int period) {
    double radius = StrictMath.pow(2 + Math.sqrt(trial) / 2, trial * 0.7548776662466927 % 1);
    double angle = 2 * Math.PI / period * (trial * 0.5698402909980532 % 1);
    return new double[] {radius * StrictMath.cos(angle), radius * StrictMath.sin(angle)};
  }

  /**
   * Tries starts on a ramp, the lowest first. That belongs to the orbit which leaves most of the
   * curvature L unused.
   */
  private Optional<Cycle> launched(List<Orbit> orbits) {
    List<RampStart> launches = new ArrayList<>();
    orbits.forEach(orbit -> RampStart.onto(orbit, run, mu, smoothness).ifPresent(launches::add));
    launches.sort(Comparator.comparingDouble(launch -> launch.start()[2]));
    for (RampStart launch : launches) {
      int period = launch.period();
      UnaryOperator<double[]> gradient = launch.landscape().compiledGradient(budget);
      if (watcher.cycles(
          gradient, period, launch.start(), stepsPerTrial, stepsPerTrial + 8 * period)) {
        return Optional.of(
            new Cycle(launch.landscape().from(launch.start(), mu, smoothness), period));
      }
    }
    return Optional.empty();
  }
}
