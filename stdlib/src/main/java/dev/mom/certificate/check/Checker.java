package dev.mom.certificate.check;

import dev.mom.certificate.exact.Rational;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Checks a proof in exact arithmetic. It trusts nothing that the solver has computed. */
public final class Checker {
  private final ProofAssumptions setting;
  private final Claim claim;
  private final Proof proof;
  private final Budget budget;
  private final int remembered;
  private final boolean relative;

  private Checker(ProofAssumptions setting, Claim claim, Proof proof, Budget budget) {
    this.setting = setting;
    this.claim = claim;
    this.proof = proof;
    this.budget = budget;
    int calls = setting.method().calls();
    boolean periodic = setting.method().period() > 1;
    require(claim == Claim.RATE || !periodic, "it needs a method with constant coefficients");
    require(proof.hasMemoryFor(setting.method()), Proof.MEMORY_RULE);
    // With more, a later gradient of the step would depend on the noise that averages out.
    require(claim != Claim.MEAN_GAP || calls == 1, "it needs a method with one gradient a step");
    remembered = proof.memory() * calls;
    relative = claim == Claim.RATE && setting.relativeError() > 0;
  }

  /** The bound that the proof gives, rounded up. Refuses, with the reason, if it gives none. */
  public static double bound(ProofAssumptions setting, Claim claim, Proof proof, Budget budget) {
    return new Checker(setting, claim, proof, budget).bound();
  }

  private double bound() {
    Rational level = Rational.of(proof.level());
    Rational weight = Rational.of(proof.weight());
    if (claim == Claim.RATE) {
      require(proof.level() >= 0 && proof.level() < 1, "its rate must be at least 0 and below 1");
    } else {
      require(proof.weight() > 0, "its weight must be positive");
    }
    require(decrease(level, weight).isPositive(budget), "it does not show that V falls");
    require(positivity().isPositive(budget), "it does not show that V is positive");

    int last = proof.matrix().length - 1;
    Rational cost = claim == Claim.GAIN ? level : Rational.of(proof.matrix()[last][last]);
    // The errors are in units of L, and the measure in units of its own power of L.
    Rational unit = power(Rational.of(setting.smoothness()), 2 - setting.measure().powerOfL);
    double bound =
        claim == Claim.RATE
            ? perStep(proof.level(), setting.method().period())
            : cost.over(weight.times(unit)).roundedUp();
    require(Double.isFinite(bound), "its bound is too large for a double");
    return bound;
  }

  /** A rate per step that is no faster than this rate per period. */
  static double perStep(double perPeriod, int period) {
    double rate = StrictMath.pow(perPeriod, 1.0 / period);
    while (power(Rational.of(rate), period).minus(Rational.of(perPeriod)).signum() < 0) {
      rate = Math.nextUp(rate);
    }
    return rate;
  }

  private static Rational power(Rational base, int exponent) {
    return exponent == 0 ? Rational.ONE : base.times(power(base, exponent - 1));
  }

  private QuadraticExpression decrease(Rational level, Rational weight) {
    ProofSteps window = window(relative || claim == Claim.GAIN);
    QuadraticExpression sum = lessFacts(window, proof.decrease());
    addLyapunov(sum, window, claim == Claim.RATE ? level.times(level) : Rational.ONE, 0);
    addLyapunov(sum, window, Rational.ONE.negated(), 1);
    if (claim != Claim.RATE) {
      addMeasure(sum, window, weight.negated());
    }
    if (claim == Claim.GAIN) {
      for (LinearCombination error : window.errors.subList(remembered, window.errors.size())) {
        sum.addProduct(level, error, error);
      }
    }
    return sum;
  }

  /**
   * V reads only the past, so the present step may be imagined without errors. With no memory it
   * reads only the state, and needs no step.
   */
  private QuadraticExpression positivity() {
    ProofSteps window = remembered == 0 ? new ProofSteps(setting, 0, 0, false) : window(relative);
    QuadraticExpression sum = lessFacts(window, proof.positive());
    addLyapunov(sum, window, Rational.ONE, 0);
    return sum;
  }

  private ProofSteps window(boolean presentErrors) {
    int past = relative || claim != Claim.RATE ? remembered : 0;
    int present = presentErrors ? setting.method().calls() : 0;
    return new ProofSteps(setting, proof.memory() + 1, past + present, claim != Claim.RATE);
  }

  /** Adds a multiple of V, now or one step later. */
  private void addLyapunov(QuadraticExpression sum, ProofSteps window, Rational factor, int later) {
    List<LinearCombination> arguments = arguments(window, later);
    require(isSquare(proof.matrix(), arguments.size()), "`P` has the wrong size");
    require(proof.values().length == remembered, "`p` has the wrong length");
    for (int i = 0; i < arguments.size(); i++) {
      budget.poll();
      sum.addProduct(
          factor,
          arguments.get(i),
          LinearCombination.sum(Rational.of(proof.matrix()[i]), arguments));
    }
    for (int i = 0; i < remembered; i++) {
      sum.addValue(
          factor.times(Rational.of(proof.values()[i])), i + later * setting.method().calls());
    }
  }

  private List<LinearCombination> arguments(ProofSteps window, int later) {
    require(isSquare(proof.basis(), setting.method().states()), "`basis` has the wrong size");
    List<LinearCombination> arguments = new ArrayList<>();
    for (double[] row : proof.basis()) {
      arguments.add(LinearCombination.sum(Rational.of(row), window.states.get(later)));
    }
    int oldest = later * setting.method().calls();
    arguments.addAll(window.slopes.subList(oldest, oldest + remembered));
    if (relative || claim != Claim.RATE) {
      arguments.addAll(window.errors.subList(oldest, oldest + remembered));
    }
    return arguments;
  }

  /** Adds a multiple of (f(x) - f*) / L, of |x - x*|^2, or of |grad f(x) / L|^2. */
  private void addMeasure(QuadraticExpression sum, ProofSteps window, Rational factor) {
    Rational ratio = Rational.of(setting.mu()).over(Rational.of(setting.smoothness()));
    Rational rest = Rational.ONE.minus(ratio);
    LinearCombination x = window.positions.get(window.iterate);
    LinearCombination gradient = x.times(ratio).plus(window.slopes.get(window.iterate).times(rest));
    switch (setting.measure()) {
      case GAP -> {
        sum.addProduct(factor.times(ratio).times(Rational.HALF), x, x);
        sum.addValue(factor.times(rest), window.iterate);
      }
      case DISTANCE_SQUARED -> sum.addProduct(factor, x, x);
      case GRADIENT_SQUARED -> sum.addProduct(factor, gradient, gradient);
    }
  }

  /** Minus the sum of all that is known not to be negative, each times its multiplier. */
  private QuadraticExpression lessFacts(ProofSteps window, double[] multipliers) {
    int points = window.positions.size();
    int count = points * (points - 1) + (relative ? window.errors.size() : 0);
    require(multipliers.length == count, "it needs lists of " + count + " multipliers");
    require(Arrays.stream(multipliers).allMatch(m -> m >= 0), "a multiplier is negative");
    QuadraticExpression sum = new QuadraticExpression(window.variables, points - 1);
    int next = 0;
    for (int i = 0; i < points; i++) {
      for (int j = 0; j < points; j++) {
        if (i != j) {
          subtractConvexity(sum, window, Rational.of(multipliers[next++]), i, j);
        }
      }
    }
    Rational delta = Rational.of(setting.relativeError());
    for (int call = 0; next < count; call++) {
      Rational multiplier = Rational.of(multipliers[next++]);
      LinearCombination allowed = window.gradients.get(call).times(delta);
      sum.addProduct(multiplier.negated(), allowed, allowed);
      sum.addProduct(multiplier, window.errors.get(call), window.errors.get(call));
    }
    return sum;
  }

  /** For a convex, 1-smooth g: g_i - g_j - u_j (y_i - y_j) - |u_i - u_j|^2 / 2 >= 0. */
  private void subtractConvexity(
      QuadraticExpression sum, ProofSteps window, Rational multiplier, int i, int j) {
    budget.poll();
    int minimizer = window.positions.size() - 1;
    if (i != minimizer) {
      sum.addValue(multiplier.negated(), i);
    }
    if (j != minimizer) {
      sum.addValue(multiplier, j);
    }
    LinearCombination slope = window.slopes.get(j);
    LinearCombination difference = window.slopes.get(i).minus(slope);
    sum.addProduct(multiplier, slope, window.positions.get(i).minus(window.positions.get(j)));
    sum.addProduct(multiplier.times(Rational.HALF), difference, difference);
  }

  static boolean isSquare(double[][] matrix, int size) {
    return matrix.length == size && Arrays.stream(matrix).allMatch(row -> row.length == size);
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Refusal("the proof of `" + claim.key + "` fails: " + otherwise);
    }
  }
}
