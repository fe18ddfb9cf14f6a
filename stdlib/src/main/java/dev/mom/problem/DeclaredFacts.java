package dev.mom.problem;

import static dev.mom.linalg.Numerals.show;

import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.linalg.decomposition.Eigenbasis;
import dev.mom.linalg.decomposition.SymmetricMatrix;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tests what a user has declared of an objective against f and its exact gradient. A declaration is
 * refused only on evidence that rounding cannot explain.
 */
public final class DeclaredFacts {
  /** The relative error allowed in f and the gradient. A host may compute them in float32. */
  private static final double ROUNDING = 1e-12;

  private static final double HOST_ROUNDING = 1e-6;

  /** A declared number may be off by a unit of its last digit, within these shares of itself. */
  private static final double LEAST_SLACK = 1e-6;

  private static final double MOST_SLACK = 1e-3;

  /** Differences are taken over these shares of x. Points that are closer are not compared. */
  private static final double SHORT_STEP = 1e-5;

  private static final double LONG_STEP = 1e-3;

  /** Over this share of x a smooth function is straight, and what bends it is rounding. */
  private static final double NOISE_STEP = 1e-7;

  /** Three samples of the rounding may all be small by chance. */
  private static final double NOISE_MARGIN = 30;

  /** This many Lanczos steps come close to the extreme curvatures at a point. */
  private static final int LANCZOS_STEPS = 24;

  /** Besides the start and the minimizer, a class is tested at this many random points. */
  private static final int RANDOM_POINTS = 4;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Sample(double[] x, double[] gradient, double value) {
    boolean isFinite() {
      return Double.isFinite(value) && Double.isFinite(Vectors.largest(gradient));
    }
  }

  private final Problem problem;
  private final OptionalDouble minimum;
  private final Optional<double[]> minimizer;
  private final boolean givesGradient;
  private final boolean foreign;
  private final double rounding;
  private final CompiledFunction gradientAndValue;
  private final Lazy<Boolean> classTested = new Lazy<>(budget -> new Watch(budget).testClass());

  public DeclaredFacts(
      Problem problem,
      OptionalDouble minimum,
      Optional<double[]> minimizer,
      boolean givesGradient) {
    this.problem = problem;
    this.minimum = minimum;
    this.minimizer = minimizer;
    this.givesGradient = givesGradient;
    Node x = Node.input(problem.dim());
    Node both = Node.concat(List.of(problem.gradient(x), problem.objective(x)));
    gradientAndValue = new CompiledFunction(x, both);
    foreign = callsHost(both);
    rounding = foreign ? HOST_ROUNDING : ROUNDING;
  }

  /** Refuses unless mu, L and `grad` hold at some points, as they must for a certificate. */
  public void requireClass(Budget budget) {
    classTested.get(budget);
  }

  /** Begins to test the points of one path, on one thread. */
  public Watch watch(Budget budget) {
    return new Watch(budget);
  }

  /** How far a declared number may have been rounded when it was written down. */
  public static double slack(double declared) {
    double lastDigit = BigDecimal.valueOf(declared).stripTrailingZeros().ulp().doubleValue();
    double size = Math.abs(declared);
    return Math.max(LEAST_SLACK * size, Math.min(lastDigit, MOST_SLACK * size));
  }

  /** Whether a graph calls a host's function, or a script's that could not be traced. */
  public static boolean callsHost(Node root) {
    return Graphs.inOrder(List.of(root)).stream()
        .anyMatch(node -> node.op() == Op.CALL && node.operator().isForeign());
  }

  private static double[] moved(double[] x, double step, double[] direction) {
    double[] moved = x.clone();
    Vectors.addScaled(step, direction, moved);
    return moved;
  }

  private static double[] unit(double[] vector) {
    return Vectors.scale(1 / Vectors.norm(vector), vector.clone());
  }

  private static String rough(double number) {
    return show(
        Double.isFinite(number)
            ? new BigDecimal(number, new MathContext(7)).doubleValue()
            : number);
  }

  private static String point(double[] x) {
    List<String> first = Arrays.stream(x).limit(4).mapToObj(DeclaredFacts::rough).toList();
    return "[" + String.join(", ", first) + (x.length > first.size() ? ", ...]" : "]");
  }

  private static Refusal disproved(String name, String declared, String evidence) {
    return new Refusal(
        "the problem declares `" + name + " = " + declared + "`, but " + evidence,
        "correct `" + name + "`, or leave it out");
  }

  /** Tests each point that it is shown, by itself and against the one before. */
  public final class Watch {
    private final UnaryOperator<double[]> function;
    private final Budget budget;
    private final double mu;
    private final double smoothness;
    private final double startSize = Vectors.largest(problem.start());
    private final SplittableRandom random = new SplittableRandom(1);
    private final @Nullable Sample best;
    private @Nullable Sample previous;
    private double largestShortfall;

    private Watch(Budget budget) {
      this.budget = budget;
      function = gradientAndValue.prepare(budget);
      mu = problem.strongConvexity(budget).orElse(Double.NaN);
      smoothness = problem.smoothness(budget).orElse(Double.NaN);
      best = minimizer.map(this::sample).orElse(null);
      if (best != null && minimum.isPresent()) {
        testValue(best, best.value());
        double excess = best.value() - minimum.getAsDouble() - slack(minimum.getAsDouble());
        if (excess > 0 && excess > minimizerSlack(best) + valueNoise(best)) {
          throw disproved(
              "minimizer",
              point(best.x()),
              "f is " + rough(best.value()) + " there, above the declared `minimum`");
        }
      }
    }

    /** Refuses if this point disproves a declaration. The array must not change afterwards. */
    public void visit(double[] x) {
      if (!Double.isFinite(Vectors.largest(x))) {
        return;
      }
      Sample here = sample(x);
      if (here.isFinite()) {
        testValue(here, here.value());
        if (previous == null || testCurvature(previous, here)) {
          previous = here;
        }
      }
    }

    /** Visits a point whose f is known, if that is below the minimum by twice as much as before. */
    public void visitIfLow(double value, Supplier<double[]> x) {
      double shortfall = minimum.orElse(best == null ? Double.NaN : best.value()) - value;
      if (shortfall > 2 * largestShortfall) {
        largestShortfall = shortfall;
        visit(x.get());
      }
    }

    /** Refuses if a mean of f, over a path that ended at x, is below the declared minimum. */
    public void visitMean(double mean, double[] x) {
      visit(x);
      testValue(sample(x), mean);
    }

    private Sample sample(double[] x) {
      double[] both = function.apply(x);
      return new Sample(x, Arrays.copyOf(both, x.length), both[x.length]);
    }

    private double size(double[] x) {
      double size = Math.max(startSize, Vectors.largest(x));
      return size > 0 ? size : 1;
    }

    private double[] randomDirection() {
      return unit(random.doubles(problem.dim(), -1, 1).toArray());
    }

    /** The measured rounding in each entry of the gradient, and then in f. */
    private double[] noise(Sample at) {
      double[] here = Vectors.followedBy(at.gradient(), at.value());
      double[] noise = new double[here.length];
      for (int i = 1; i <= 3; i++) {
        double[] direction = randomDirection();
        double step = i * NOISE_STEP * size(at.x());
        double[] ahead = function.apply(moved(at.x(), step, direction));
        double[] behind = function.apply(moved(at.x(), -step, direction));
        for (int j = 0; j < noise.length; j++) {
          double bend = Math.abs((ahead[j] - here[j]) + (behind[j] - here[j]));
          // A step across a constraint makes f infinite, which is no rounding.
          bend = Double.isInfinite(bend) && problem.penalty().isPresent() ? 0 : bend;
          noise[j] = Math.max(noise[j], NOISE_MARGIN * bend + rounding * Math.abs(here[j]));
        }
      }
      return noise;
    }

    private double valueNoise(Sample at) {
      double fromX = rounding * Vectors.norm(at.gradient()) * Vectors.norm(at.x());
      return noise(at)[problem.dim()] + fromX;
    }

    private double gradientNoise(Sample at) {
      // Terms of about 1 may cancel, as in exp(x) - 1, so a tiny x does not make rounding tiny.
      double curvature = Double.isNaN(smoothness) ? mu : smoothness;
      double fromX = rounding * curvature * Math.max(1, Vectors.norm(at.x()));
      return Vectors.norm(Arrays.copyOf(noise(at), problem.dim())) + fromX;
    }

    /** How much f may fall as the declared minimizer's entries get their full digits. */
    private double minimizerSlack(Sample at) {
      Node x = Node.input(problem.dim());
      Node gradient = Node.data(at.gradient());
      Node slope = problem.penalty().map(it -> it.shortestSlope(x, gradient)).orElse(gradient);
      double[] slopes = new CompiledFunction(x, slope).apply(at.x(), budget);
      double total = 0;
      for (int i = 0; i < slopes.length; i++) {
        total += Math.abs(slopes[i]) * slack(at.x()[i]);
      }
      return total;
    }

    private void testValue(Sample near, double value) {
      boolean declared = minimum.isPresent();
      if (!declared && best == null) {
        return;
      }
      double least = best == null || declared ? minimum.getAsDouble() : best.value();
      double shortfall = least - value - (declared ? slack(least) : 0);
      if (!(shortfall > 0)) {
        return;
      }
      // The start's height stands in for the size of terms that cancel near the minimum.
      double first = sample(problem.start()).value();
      double height = Math.abs((Double.isFinite(first) ? first : value) - least);
      if (!(shortfall > rounding * height && shortfall > valueNoise(near))) {
        return;
      }
      String evidence =
          value == near.value()
              ? "f is " + rough(value) + " at " + point(near.x())
              : "f averages " + rough(value) + " over a path";
      if (best == null || declared) {
        throw disproved("minimum", show(least), evidence);
      } else if (shortfall > minimizerSlack(best) + valueNoise(best)) {
        throw disproved(
            "minimizer", point(best.x()), evidence + ", and " + rough(least) + " there");
      }
    }

    /** Compares the gradients at two points. False if those are too close to tell anything. */
    private boolean testCurvature(Sample from, Sample to) {
      double[] move = moved(to.x(), -1, from.x());
      double distance = Vectors.norm(move);
      if (!(distance > SHORT_STEP * size(to.x())) || !to.isFinite()) {
        return false;
      }
      double[] change = moved(to.gradient(), -1, from.gradient());
      double most = Vectors.norm(change) / distance;
      double along = Vectors.dot(change, unit(move)) / distance;
      double above = most - smoothness * (1 + MOST_SLACK);
      double below = mu * (1 - MOST_SLACK) - along;
      if (above > 0 || below > 0) {
        double noise = (gradientNoise(from) + gradientNoise(to)) / distance;
        String where = " between " + point(from.x()) + " and " + point(to.x());
        if (above > noise) {
          throw disproved("L", show(smoothness), "the curvature reaches " + rough(most) + where);
        } else if (below > noise) {
          throw disproved("mu", show(mu), "the curvature is only " + rough(along) + where);
        }
      }
      return true;
    }

    private boolean testClass() {
      double[] start = problem.start();
      testAround(start);
      try {
        for (int i = 0; i < RANDOM_POINTS; i++) {
          testAround(moved(start, size(start) * (i + 1) / 2, randomDirection()));
        }
      } catch (RuntimeException e) {
        // A host's function may throw outside its domain, which disproves nothing.
        if (!foreign || e instanceof Stopped || e instanceof Refusal) {
          throw e;
        }
      }
      problem.minimizer(budget).ifPresent(this::testAround);
      return true;
    }

    private void testAround(double[] x) {
      Sample here = sample(x);
      if (here.isFinite()) {
        for (double[] direction : extremeDirections(here)) {
          testCurvature(here, sample(moved(x, LONG_STEP * size(x), direction)));
        }
        visit(x);
        if (givesGradient) {
          testSlope(here, unit(here.gradient()));
          testSlope(here, randomDirection());
        }
      }
    }

    /** The directions of least and greatest curvature, by Lanczos' method on differences. */
    private List<double[]> extremeDirections(Sample at) {
      int count = Math.min(LANCZOS_STEPS, problem.dim());
      budget.reserve(8L * count * problem.dim());
      double step = LONG_STEP * size(at.x());
      List<double[]> basis = new ArrayList<>();
      double[] projected = new double[count * count];
      double[] next = randomDirection();
      for (int i = 0; i < count; i++) {
        for (int pass = 0; pass < 2; pass++) {
          for (double[] earlier : basis) {
            Vectors.addScaled(-Vectors.dot(next, earlier), earlier, next);
          }
        }
        basis.add(Vectors.norm(next) > 0 ? unit(next) : randomDirection());
        next = moved(sample(moved(at.x(), step, basis.get(i))).gradient(), -1, at.gradient());
        for (int j = 0; j <= i; j++) {
          projected[i * count + j] = Vectors.dot(next, basis.get(j)) / step;
          projected[j * count + i] = projected[i * count + j];
        }
      }
      if (!Double.isFinite(Vectors.largest(projected))) {
        return List.of();
      }
      Eigenbasis modes =
          new SymmetricMatrix(new DenseMatrix(count, count, projected), "f", budget)
              .eigenbasis(budget);
      List<double[]> directions = new ArrayList<>();
      for (int mode : new int[] {count - 1, 0}) {
        double[] chosen = new double[count];
        chosen[mode] = 1;
        double[] weights = modes.fromModes(chosen, budget);
        directions.add(Vectors.combination(weights, basis.toArray(double[][]::new)));
      }
      return directions;
    }

    /** The slope of f over a step lies within the slopes that its gradient gives along the way. */
    private void testSlope(Sample at, double[] direction) {
      if (!Double.isFinite(Vectors.largest(direction))) {
        return;
      }
      for (double share : new double[] {SHORT_STEP, LONG_STEP}) {
        double step = share * size(at.x());
        Sample ahead = sample(moved(at.x(), step, direction));
        Sample behind = sample(moved(at.x(), -step, direction));
        double measured = (ahead.value() - behind.value()) / (2 * step);
        double claimed = Vectors.dot(at.gradient(), direction);
        double spread =
            Math.abs(Vectors.dot(ahead.gradient(), direction) - claimed)
                + Math.abs(Vectors.dot(behind.gradient(), direction) - claimed);
        double error = Math.abs(measured - claimed) - spread - MOST_SLACK * Math.abs(claimed);
        if (error > 0 && error > valueNoise(at) / step + gradientNoise(at)) {
          throw new Refusal(
              ("the problem's `grad` is not the gradient of its `f`: at " + point(at.x()))
                  + (", f has the slope " + rough(measured) + " along " + point(direction))
                  + (", but `grad` gives " + rough(claimed)),
              "a proof holds only for a true gradient; `run` and `simulate` follow any `grad`");
        }
      }
    }
  }
}
