package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.NoiseValue;
import dev.mom.linalg.Matrix;
import dev.mom.noise.Covariances;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.simulation.WorstCaseNoise;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The noise models. */
public final class NoiseBuiltins {
  private static final String VARIANCE = "E|w|^2, spread evenly over the coordinates.";
  private static final String ONE_STEP = "run(quadratic(eigenvalues: [1, 1]), gd(1), steps: 1";

  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("gaussian")
              .doc("Gaussian gradient noise. It is white unless it has a bias or a correlation.")
              .optional("variance", Kind.NUMBER, VARIANCE + " It is 1 unless given.")
              .optional("bias", Kind.NUMERIC, "The mean: a vector, or one number for each entry.")
              .optional(
                  "correlation",
                  Kind.NUMBER,
                  0,
                  "Between one step's noise and the next's, above -1 and below 1.")
              .optional("covariance", Kind.MATRIX, "The covariance matrix, in place of a variance.")
              .example(ONE_STEP + ", noise: gaussian(variance: 0, bias: [1, 2])).x", "[-1, -2]")
              .returns(Kind.NOISE)
              .body(NoiseBuiltins::gaussian),
          Builtin.named("student_t")
              .doc("Heavy-tailed gradient noise, with independent Student-t coordinates.")
              .param("df", Kind.NUMBER, "The degrees of freedom, above 2. Fewer are heavier.")
              .optional("variance", Kind.NUMBER, 1, VARIANCE)
              .example(
                  "analyze(quadratic(eigenvalues: [1]), gd(1), noise: student_t(df: 3)).mean_gap",
                  "0.5")
              .returns(Kind.NOISE)
              .body(
                  call ->
                      new NoiseValue(
                          new Noise.StudentT(call.number("df"), call.number("variance")),
                          "student_t")),
          Builtin.named("uniform")
              .doc(
                  "Bounded gradient noise, with independent coordinates that are uniform around 0.")
              .optional("variance", Kind.NUMBER, 1, VARIANCE)
              .example("max(abs(" + ONE_STEP + ", noise: uniform(variance: 2 / 3)).x)) < 1", "true")
              .returns(Kind.NOISE)
              .body(call -> new NoiseValue(new Noise.Uniform(call.number("variance")), "uniform")),
          Builtin.named("relative")
              .doc("An error in a random direction, whose norm is a share of the gradient's.")
              .param("delta", Kind.NUMBER, "The error's norm over the gradient's.")
              .example("round(" + ONE_STEP + ", noise: relative(0.5)).f, 9)", "0.25")
              .returns(Kind.NOISE)
              .body(call -> new NoiseValue(new Noise.Relative(call.number("delta")), "relative")),
          Builtin.named("minibatch")
              .doc(
                  "The gradient over a few rows of the data, drawn with replacement or in shuffled epochs.")
              .param("size", Kind.POSITIVE_COUNT, "How many rows each gradient uses.")
              .optional(
                  "shuffle",
                  Kind.BOOLEAN,
                  false,
                  "Whether each epoch takes every row once, in a fresh order, as a DataLoader does.")
              .optional(
                  "drop_last",
                  Kind.BOOLEAN,
                  false,
                  "Whether an epoch leaves out a last batch that would be short.")
              .example(
                  "let fit = least_squares(dataset([{a: 1, y: 2}, {a: 1, y: 4}], target: \"y\"))\n"
                      + "abs(run(fit, gd(1), steps: 1, noise: minibatch(size: 1)).x[0] - 3)",
                  "1")
              .returns(Kind.NOISE)
              .body(NoiseBuiltins::minibatch),
          Builtin.named("worst_case")
              .doc("A fading wave of unit energy, aimed at a linear tuning's peak on a quadratic.")
              .optional("decay", Kind.NUMBER, 1e-3, "The share of its amplitude that a step takes.")
              .example("round(" + ONE_STEP + ", noise: worst_case(decay: 0.5)).f, 9)", "0.375")
              .returns(Kind.NOISE)
              .body(
                  call -> new NoiseValue(new WorstCaseNoise(call.number("decay")), "worst_case")));

  private NoiseBuiltins() {}

  private static NoiseValue minibatch(Call call) {
    return new NoiseValue(
        new Minibatch(call.count("size"), call.flag("shuffle"), call.flag("drop_last")),
        "minibatch");
  }

  private static NoiseValue gaussian(Call call) {
    double variance = call.has("variance") ? call.number("variance") : 1;
    Optional<Matrix> covariance = Optional.empty();
    if (call.has("covariance")) {
      if (call.has("variance")) {
        throw Refusal.ofArgument(
            "variance", "give a variance or a covariance, not both", "the variance is its trace");
      }
      covariance = Optional.of(Covariances.checked(call.matrix("covariance"), call.budget()));
      variance = Covariances.trace(covariance.get());
    }
    List<Double> bias = List.of();
    if (call.has("bias")) {
      bias =
          call.value("bias") instanceof Double each
              ? List.of(each)
              : Arrays.stream(call.vector("bias")).boxed().toList();
    }
    return new NoiseValue(
        new Noise.Gaussian(variance, covariance, bias, call.number("correlation")), "gaussian");
  }
}
