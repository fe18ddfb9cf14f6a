package dev.mom.design.advice;

import dev.mom.design.advice.MomentumFamily.Form;
import dev.mom.design.advice.MomentumFamily.Side;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * The families that advice comes from.
 *
 * <p>Momentum is searched as its memory, 1 / (1 - beta) steps. The best step size is about constant
 * in the memory where curvature limits it, and falls as its inverse where noise does. So the side
 * for the step size is that size times the root of the memory, which lies between the two.
 */
final class MomentumFamilies {
  /** The step size is searched this far on both sides of gradient descent's best. */
  private static final double STEP_REACH = 1e4;

  /** The longest memory, as a multiple of the run. Beyond it, momentum is as good as 1. */
  private static final double LONGEST_MEMORY = 100;

  private final Problem problem;
  private final Noise noise;
  private final double steps;
  private final OptionalDouble smoothness;
  private final double mu;
  private final Side memory;

  MomentumFamilies(Problem problem, Noise noise, long steps, Budget budget) {
    this.problem = problem;
    this.noise = noise;
    this.steps = (double) steps;
    smoothness = problem.smoothness(budget).stream().filter(it -> it > 0).findAny();
    mu = problem.strongConvexity(budget).orElse(0);
    memory = new Side(1, Math.min(LONGEST_MEMORY * steps, 1e12), 1, Math.max(2, steps / 2.0));
  }

  /** Noise can call for far less than 1 / L, and a loss that flattens can allow far more. */
  MomentumFamily gradientDescent() {
    double unit = 1 / smoothness.orElse(1);
    Side step =
        smoothness.isPresent()
            ? new Side(1e-6 * unit / steps, 1e6 * unit, 0.1 * unit / steps, 100 * unit)
            : new Side(1e-30, 1e30, 1e-12, 1e4);
    return new MomentumFamily(
        Form.GRADIENT_DESCENT,
        List.of(step),
        List.of(new double[] {unit}, new double[] {step.range().low()}),
        at -> LibraryCall.of("gd", "alpha", at[0]));
  }

  /** Takes gradient descent's best step size, as the families below do. */
  MomentumFamily heavyBall(double unit) {
    return new MomentumFamily(
        Form.HEAVY_BALL,
        List.of(step(unit), memory),
        textbook(true),
        at -> LibraryCall.of("heavy_ball", "alpha", alpha(at)).with("beta", beta(at)));
  }

  MomentumFamily torchNesterov(double unit) {
    return new MomentumFamily(
        Form.TORCH_NESTEROV,
        List.of(step(unit), memory),
        textbook(false),
        at -> torchNesterov(alpha(at), beta(at)));
  }

  private static LibraryCall torchNesterov(double lr, double beta) {
    return LibraryCall.of("torch_sgd", "lr", lr).with("momentum", beta).with("nesterov", beta > 0);
  }

  /** The textbook step of 1 / L leaves one side, which can be searched finely. */
  Optional<MomentumFamily> nesterov(boolean exportable) {
    if (smoothness.isEmpty()) {
      return Optional.empty();
    }
    double alpha = 1 / smoothness.getAsDouble();
    return Optional.of(
        new MomentumFamily(
            exportable ? Form.TORCH_NESTEROV : Form.NESTEROV,
            List.of(new Side(memory.range(), 1, 4 * steps)),
            List.of(new double[] {memory.range().high()}),
            at ->
                exportable
                    ? torchNesterov(alpha, 1 - 1 / at[0])
                    : LibraryCall.of("nag", "alpha", alpha).with("beta", 1 - 1 / at[0])));
  }

  /** A large nu makes x an average of the points where the gradient is taken. */
  MomentumFamily gmm(double unit) {
    return new MomentumFamily(
        Form.GMM,
        List.of(step(unit), memory, new Side(1e-6, 10, 1e-3, 1)),
        List.of(),
        at ->
            LibraryCall.of("gmm", "alpha", alpha(at))
                .with("beta", beta(at))
                .with("nu", at[1] * at[2]));
  }

  /** A decaying step with a little momentum, whose best size sets the scale for the next family. */
  MomentumFamily adaptiveSteps() {
    return new MomentumFamily(
        Form.ADAPTIVE,
        List.of(new Side(1e-30, 1e30, 1e-5, 1e3)),
        List.of(),
        at -> qhm(at[0], 0.9, 0.9).with("adaptive", true));
  }

  private LibraryCall qhm(double alpha, double beta, double nu) {
    return LibraryCall.of("scheduled_qhm", "alpha", alpha)
        .with("beta", beta)
        .with("nu", nu)
        .with("steps", steps);
  }

  /** Takes the best step size of gradient descent, or else of {@link #adaptiveSteps}. */
  MomentumFamily scheduled(double unit, boolean adaptive) {
    // The adaptive unit is that of a step that already decays and has momentum.
    double base = adaptive ? unit / 5 : unit;
    List<Side> sides =
        new ArrayList<>(
            List.of(
                new Side(base / STEP_REACH, base * STEP_REACH, base / 2, 30 * base),
                memory,
                new Side(1e-3 * base, 1e3 * base, base / 3, 10 * base), // The gradient's own step.
                new Side(0, 1, 0, 0.6), // The cube root of the warm-up's share.
                new Side(0, 1, 0, 1), // The hold's share.
                new Side(0.25, 16, 0.7, 3), // The decay's power.
                new Side(0, 1, 0, 0.95))); // The cube root of the averaged share.
    Optional<Minibatch> epochs = Minibatch.in(noise).filter(Minibatch::shuffle);
    epochs.ifPresent(unused -> sides.add(new Side(0, 1, 0.2, 0.8))); // Above a half: in stairs.
    // Three recipes that often do well: a decay to 0, a late decay, and a long average.
    double[][] shapes = {{0.2, 0, 2, 0, 0.75}, {0.2, 0.6, 1, 0, 0.25}, {0.2, 0.9, 1, 0.9, 0.25}};
    List<double[]> seeds = new ArrayList<>();
    for (double[] shape : shapes) {
      for (double length : new double[] {1, Math.sqrt(steps), steps / 8}) {
        for (double boost : new double[] {2, 8}) {
          double[] start = {boost * base, length, base};
          seeds.add(
              DoubleStream.concat(Arrays.stream(start), Arrays.stream(shape))
                  .limit(sides.size())
                  .toArray());
        }
      }
    }
    return new MomentumFamily(
        adaptive ? Form.ADAPTIVE : Form.SCHEDULED,
        sides,
        seeds,
        at -> scheduledCall(at, epochs, adaptive));
  }

  private LibraryCall scheduledCall(double[] at, Optional<Minibatch> epochs, boolean adaptive) {
    double throughMean = alpha(at) * at[1];
    double alpha = throughMean + at[2];
    double epoch = epochs.map(batches -> batches.batches(problem)).orElse(1);
    double last = epochs.map(this::shareOfLastBatch).orElse(1.0);
    return qhm(alpha, beta(at), throughMean / alpha)
        .with("warmup", Math.rint(steps * Math.pow(at[3], 3)))
        .with("hold", Math.rint((steps - 1) * at[4]))
        .with("power", at[5])
        .with("average", Math.max(1, Math.rint(steps * Math.pow(at[6], 3))))
        .with("stair", epochs.isPresent() && at[7] > 0.5 ? epoch : 1)
        .with("epoch", last < 1 ? epoch : 1)
        .with("last", last)
        .with("adaptive", adaptive);
  }

  /** With this weight on a short last batch, every row counts the same in an epoch. */
  private double shareOfLastBatch(Minibatch batches) {
    int rows = ((RowProblem) problem).rows();
    int rest = rows % batches.size();
    return batches.dropLast() || rest == 0 || rest == rows ? 1 : rest / (double) batches.size();
  }

  private static Side step(double unit) {
    return new Side(unit / STEP_REACH, unit * STEP_REACH, unit / 30, 20 * unit);
  }

  private static double alpha(double[] values) {
    return values[0] / Math.sqrt(values[1]);
  }

  private static double beta(double[] values) {
    return 1 - 1 / values[1];
  }

  /** Polyak's or Nesterov's tuning, where mu and L are known. */
  private List<double[]> textbook(boolean polyak) {
    if (!(mu > 0) || smoothness.isEmpty()) {
      return List.of();
    }
    double root = Math.sqrt(smoothness.getAsDouble() / mu);
    double length = polyak ? (root + 1) * (root + 1) / (4 * root) : (root + 1) / 2;
    double alpha = (polyak ? Math.pow(2 * root / (root + 1), 2) : 1) / smoothness.getAsDouble();
    return List.<double[]>of(new double[] {alpha * Math.sqrt(length), length});
  }
}
