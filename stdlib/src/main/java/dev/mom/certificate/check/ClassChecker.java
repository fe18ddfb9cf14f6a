package dev.mom.certificate.check;

import dev.mom.certificate.check.ClassSteps.Fact;
import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;

/** Checks a rate on a class that is given by its inequalities, or its constant, exactly. */
public final class ClassChecker {
  private final ClassAssumptions setting;
  private final int memory;
  private final Origin origin;
  private final Budget budget;

  /** The steps over which V falls. */
  public final ClassSteps falling;

  /** The steps over which V is positive. With no memory it reads only the state, and needs none. */
  public final ClassSteps positive;

  public ClassChecker(ClassAssumptions setting, int memory, Origin origin, Budget budget) {
    this.setting = setting;
    this.memory = memory;
    this.origin = origin;
    this.budget = budget;
    falling = new ClassSteps(setting, memory + 1, origin, budget);
    positive = memory == 0 ? new ClassSteps(setting, 0, origin, budget) : falling;
  }

  /** The checker for a proof from a file. A basis that leaves out x shows that x* is not read. */
  public static ClassChecker of(ClassAssumptions setting, Proof proof, Budget budget) {
    require(proof.hasMemoryFor(setting.method()), Proof.MEMORY_RULE);
    return new ClassChecker(setting, proof.memory(), origin(setting, proof), budget);
  }

  public static Origin origin(ClassAssumptions setting, Proof proof) {
    return proof.basis().length < setting.method().states()
        ? Origin.ANY_MINIMIZER
        : Origin.ANY_STATE;
  }

  /** The rate per step that the proof gives. Refuses, with the reason, if it gives none. */
  public double rate(Proof proof) {
    requireFall(proof, proof.level());
    QuadraticExpression sum = lessFacts(positive, proof.positive());
    addLyapunov(sum, positive, proof, Rational.ONE, 0);
    require(sum.isPositive(budget), "it does not show that V is positive");
    return Checker.perStep(proof.level(), setting.method().period());
  }

  /** Whether a rate's constant can be a multiple of the first distance. */
  private boolean allowsConstant() {
    Recurrence method = setting.method();
    return origin == Origin.ANY_STATE && method.period() == 1 && method.restFollowsFromX();
  }

  /** The first steps of a run that starts at rest. */
  public ClassSteps starting() {
    return new ClassSteps(setting, memory + 1, Origin.START, budget);
  }

  /**
   * A C with {@code |x[k] - x*| <= C rate^k |x[0] - x*|} for a run that starts at rest, rounded up.
   * V must fall at that rate, always be at least the proof's weight times |x - x*|^2, and start at
   * most at its level times that. The multipliers for the last follow those for the second.
   */
  public double constant(Proof proof, double rate, ClassSteps starting) {
    require(allowsConstant() && proof.weight() > 0, "it has no constant");
    requireFall(proof, rate);
    int count = positive.facts().size();
    double[] both = proof.positive();
    QuadraticExpression below = lessFacts(positive, Arrays.copyOf(both, count));
    addLyapunov(below, positive, proof, Rational.ONE, 0);
    below.add(Rational.of(-proof.weight()), positive.distanceSquared());
    QuadraticExpression above = lessFacts(starting, Arrays.copyOfRange(both, count, both.length));
    addLyapunov(above, starting, proof, Rational.MINUS_ONE, 0);
    above.add(Rational.of(proof.level()), starting.distanceSquared());
    require(below.isPositive(budget) && above.isPositive(budget), "it does not enclose V");
    double square = Rational.of(proof.level()).over(Rational.of(proof.weight())).roundedUp();
    return Math.nextUp(Math.sqrt(square));
  }

  private void requireFall(Proof proof, double rate) {
    require(rate >= 0 && rate < 1, "its rate must be at least 0 and below 1");
    require(fall(proof, rate).isPositive(budget), "it does not show that V falls");
  }

  private QuadraticExpression fall(Proof proof, double rate) {
    QuadraticExpression sum = lessFacts(falling, proof.decrease());
    addLyapunov(sum, falling, proof, Rational.of(rate).times(Rational.of(rate)), 0);
    addLyapunov(sum, falling, proof, Rational.MINUS_ONE, 1);
    return sum;
  }

  private void addLyapunov(
      QuadraticExpression sum, ClassSteps steps, Proof proof, Rational factor, int later) {
    List<RationalVector> arguments = steps.arguments(proof.basis(), memory, later);
    List<GramForm> values = steps.pastValues(memory, later);
    require(Checker.isSquare(proof.matrix(), arguments.size()), "`P` has the wrong size");
    require(proof.values().length == values.size(), "`p` has the wrong length");
    for (int i = 0; i < arguments.size(); i++) {
      budget.poll();
      double[] row = proof.matrix()[i];
      RationalVector weights = RationalVector.of(row.length, j -> Rational.of(row[j]));
      sum.add(factor, GramForm.dot(arguments.get(i), weights.combine(arguments)));
    }
    for (int i = 0; i < values.size(); i++) {
      sum.add(factor.times(Rational.of(proof.values()[i])), values.get(i));
    }
  }

  /** Minus the sum of all facts, each times its multiplier. */
  private QuadraticExpression lessFacts(ClassSteps steps, double[] multipliers) {
    List<Fact> facts = steps.facts();
    require(
        multipliers.length == facts.size(), "it needs a list of " + facts.size() + " multipliers");
    QuadraticExpression sum = new QuadraticExpression(steps.vectors(), steps.calls());
    for (int i = 0; i < facts.size(); i++) {
      budget.poll();
      Fact fact = facts.get(i);
      require(
          multipliers[i] >= 0 || fact.isMatrixEntry() || fact.source().isEquation(),
          "a multiplier is negative");
      sum.add(Rational.of(-multipliers[i]), fact.form());
    }
    for (ClassSteps.MatrixFacts matrix : steps.matrices()) {
      QuadraticExpression weights = new QuadraticExpression(matrix.size(), 0);
      int at = matrix.first();
      for (int a = 0; a < matrix.size(); a++) {
        for (int b = 0; b <= a; b++) {
          GramForm entry = GramForm.dot(RationalVector.unit(a), RationalVector.unit(b));
          weights.add(Rational.of(multipliers[at++]).times(Rational.of(a == b ? 1 : 2)), entry);
        }
      }
      require(weights.isPositive(budget), "a matrix of multipliers is not positive definite");
    }
    return sum;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Refusal("the proof of `rate` fails: " + otherwise);
    }
  }
}
