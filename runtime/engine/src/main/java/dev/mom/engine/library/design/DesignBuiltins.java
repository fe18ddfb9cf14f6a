package dev.mom.engine.library.design;

import dev.mom.analysis.Tails;
import dev.mom.analysis.tail.TailEstimate;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.AnalysisBuiltins;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import java.util.List;

/** Choosing a tuning, and measuring its tail. */
public final class DesignBuiltins {
  public static final Builtin FRONTIER =
      Builtin.named("frontier")
          .doc(
              "The least value of a measure at each speed or faster: a table of efold, value, the"
                  + " method's parameters and reachable. A speed out of reach has the value inf.")
          .param(
              "problem",
              Kind.PROBLEM,
              "A quadratic, the class `quadratics`, or any problem with a known mu and L.")
          .param("method", Kind.FUNCTION, "A linear method, such as heavy_ball.")
          .optional(
              "measure",
              Kind.ANY,
              "A function of the analysis, or beyond quadratics of the certificate, or the name of"
                  + " one of its fields. The default is \"hinf_squared\".")
          .optional("efolds", Kind.VECTOR, "The speeds, as steps per e-fold.")
          .optional(
              "points",
              Kind.COUNT,
              "Or how many speeds to take, from the method's fastest to 2 kappa. The default is "
                  + FrontierTable.POINTS
                  + ".")
          .optional("noise", Kind.NOISE, "The gradient's error: gaussian() unless given.")
          .optional(
              "vary",
              Kind.RECORD,
              "Ranges, as in {lr: [1e-4, 1]}. Only a method outside GMM needs them.")
          .example("frontier(quadratic(mu: 1, L: 100), gd, efolds: [10, 60]).value", "[inf, 0.5]")
          .returns(Kind.TABLE)
          .body(call -> new FrontierTable(call).compute());

  private static final ObjectType<TailEstimate> TAIL =
      new ObjectType<TailEstimate>("tail")
          .field("probability", "The estimate.", (tail, context) -> tail.probability())
          .field("stderr", "Its standard error.", (tail, context) -> tail.stderr())
          .field(
              "bound",
              "Chernoff's upper bound on the probability.",
              (tail, context) -> tail.bound());

  private static final Builtin TAIL_PROBABILITY =
      Builtin.named("tail_probability")
          .doc(
              "Measures the probability that the mean of f - f* over x[0]..x[steps] is at least a level, however small that probability is.")
          .param("problem", Kind.PROBLEM, "A quadratic with mu above 0.")
          .param("tuning", Kind.TUNING, "A linear method, constant after its first steps.")
          .optional("noise", Kind.NOISE, "Gaussian noise: gaussian() unless given.")
          .param("steps", Kind.COUNT, "How many steps are taken from the problem's start.")
          .param("level", Kind.NUMBER, "The value that the mean must reach.")
          .optional("paths", Kind.INTEGER, 50_000, "How many paths to sample, at least 2.")
          .optional("seed", Kind.INTEGER, 0, SimulationBuiltins.SEED)
          .example(
              "round(tail_probability(quadratic(eigenvalues: [1], start: [0]), gd(1), steps: 2, level: 1).probability, 2)",
              "0.05")
          .returns(() -> TAIL)
          .body(DesignBuiltins::tailProbability);

  private static final Builtin RECOMMEND =
      Builtin.named("recommend")
          .doc(
              "The momentum tuning, constant or with a schedule, whose runs end lowest. It has the fields `why`, `gap` and `stderr`, and `torch` for the PyTorch lines that run it.")
          .param("problem", Kind.PROBLEM, "A problem without a penalty, or a class of functions.")
          .optional("noise", Kind.NOISE, "The gradient's error. There is none unless given.")
          .optional(
              "steps", Kind.POSITIVE_COUNT, "How many steps will be taken: 1,000 unless given.")
          .optional(
              "exportable",
              Kind.BOOLEAN,
              false,
              "Whether to consider only constant tunings, which `to_torch` exports.")
          .optional("epochs", Kind.POSITIVE_COUNT, SimulationBuiltins.EPOCHS)
          .example("round(recommend(quadratic(eigenvalues: [4]), steps: 1).alpha, 3)", "0.25")
          .returns(Kind.TUNING)
          .body(call -> new Recommendation(call).compute());

  public static final List<Builtin> ALL =
      List.of(DesignCall.DESIGN, FRONTIER, TuneCall.TUNE, RECOMMEND, TAIL_PROBABILITY);

  private DesignBuiltins() {}

  private static Object tailProbability(Call call) {
    Tails tails =
        new Tails(
            AnalysisBuiltins.ofOneQuadratic(
                AnalysisBuiltins.analyze(call, call.tuning("tuning", call.problem("problem")))));
    return TAIL.of(
        tails.probability(
            call.integer("steps"),
            call.number("level"),
            call.count("paths"),
            call.integer("seed"),
            call.budget()));
  }
}
