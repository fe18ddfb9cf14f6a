package dev.mom.engine.library.measure;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Vector;
import dev.mom.noise.Noise;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.simulation.Ensemble;
import dev.mom.simulation.Experiment;
import dev.mom.simulation.Run;
import dev.mom.simulation.Trace;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** {@code run} and {@code simulate}, and the fields of their results. */
public final class SimulationBuiltins {
  private static final int STEPS = 1000;
  private static final int STEPS_TO_REACH_A_TOLERANCE = 1_000_000;
  public static final String SEED = "Fixes the random numbers, whatever the number of threads.";

  public static final String EPOCHS = "How many passes over the data, in place of `steps`.";

  private static final ObjectType<Run> RUN_TYPE =
      new ObjectType<Run>("run")
          .storedAs(Storage.FIELDS)
          .field(
              "status",
              "Why it stopped: \"converged\", \"budget\" or \"diverged\".",
              (run, context) -> run.status().name().toLowerCase(Locale.ROOT))
          .field("steps", "How many steps it took.", (run, context) -> run.steps())
          .asCount()
          .field("f", "The objective at x, penalty included.", (run, context) -> run.f())
          .field("x", "The last iterate.", (run, context) -> run.x())
          .costlyField(
              "trace",
              "A table of k, f and grad_norm, thinned evenly past 10,000 steps.",
              (run, context) -> table(run.trace(context)))
          .field(
              "path",
              "The iterates, with x[k] in row k.",
              (run, context) ->
                  run.path()
                      .orElseThrow(
                          () ->
                              new Refusal("this run kept no path", "give run `keep_path: true`")));

  private static final ObjectType<Ensemble> SIMULATION_TYPE =
      new ObjectType<Ensemble>("simulation")
          .storedAs(Storage.FIELDS)
          .field("of", MeasureOption.FIELD, (ensemble, context) -> ensemble.measure().key())
          .shownIf(ensemble -> ensemble.measure() != ErrorMeasure.GAP)
          .field(
              "mean_gap",
              "The mean of f - f* over the paths and the steps after the burn-in. It is none where"
                  + " f* is unknown, and infinite if a path diverged.",
              (ensemble, context) -> ensemble.meanGap())
          .field(
              "stderr",
              "The standard error of the means, across paths. It is none for a single path.",
              (ensemble, context) -> ensemble.stderr())
          .field("mean_f", "The same mean of f.", (ensemble, context) -> meanF(ensemble))
          .field("diverged", "How many paths diverged.", (ensemble, context) -> ensemble.diverged())
          .asCount()
          .costlyField(
              "trace",
              "A table of k and the mean, q05, q25, median, q75 and q95 of f - f* over the paths,"
                  + " or of f where f* is unknown.",
              (ensemble, context) -> table(ensemble.trace().apply(context)));

  public static final Builtin RUN =
      Builtin.named("run")
          .doc("Runs a tuning on a problem, once.")
          .param("problem", Kind.PROBLEM, "What to minimize, from its start.")
          .param("tuning", Kind.TUNING, "A method with its parameters.")
          .optional("steps", Kind.COUNT, "The most steps: 1,000, or 1,000,000 with a `tol`.")
          .optional(
              "tol",
              Kind.NUMBER,
              "Stops once the noise-free gradient's norm is this or less. Under a penalty, it"
                  + " bounds the gradient mapping.")
          .optional("noise", Kind.NOISE, "The gradient's error. There is none unless given.")
          .optional("seed", Kind.INTEGER, 0, SEED)
          .optional("keep_path", Kind.BOOLEAN, false, "Whether to keep every iterate.")
          .optional("epochs", Kind.COUNT, EPOCHS)
          .returns(() -> RUN_TYPE)
          .example("run(quadratic(eigenvalues: [1]), gd(alpha: 0.5), steps: 2).x", "[0.25]")
          .body(SimulationBuiltins::run);

  public static final Builtin SIMULATE =
      Builtin.named("simulate")
          .doc("Runs a tuning many times under noise, and averages f - f*.")
          .param("problem", Kind.PROBLEM, "What to minimize, from its start.")
          .param("tuning", Kind.TUNING, "A method with its parameters.")
          .optional("noise", Kind.NOISE, "The gradient's error: gaussian() unless given.")
          .optional(
              "steps", Kind.POSITIVE_COUNT, "How many steps each path takes: 1,000 unless given.")
          .optional("paths", Kind.POSITIVE_COUNT, 1000, "How many independent paths to run.")
          .optional("burn_in", Kind.COUNT, 0, "How many first steps the means leave out.")
          .optional("seed", Kind.INTEGER, 0, SEED)
          .optional("epochs", Kind.POSITIVE_COUNT, EPOCHS)
          .optional("of", Kind.STRING, ErrorMeasure.GAP.key(), MeasureOption.PARAMETER)
          .returns(() -> SIMULATION_TYPE)
          .example("round(simulate(quadratic(eigenvalues: [1]), gd(1)).mean_gap, 2)", "0.5")
          .body(SimulationBuiltins::simulate);

  public static final List<Builtin> ALL = List.of(RUN, SIMULATE);

  private SimulationBuiltins() {}

  private static Object run(Call call) {
    OptionalDouble tolerance =
        call.has("tol") ? OptionalDouble.of(call.number("tol")) : OptionalDouble.empty();
    long usual = call.has("tol") ? STEPS_TO_REACH_A_TOLERANCE : STEPS;
    Experiment experiment = experiment(call, Noise.none());
    long steps = steps(call, experiment.problem(), experiment.noise(), usual);
    Run.Options options = new Run.Options(steps, tolerance, call.flag("keep_path"));
    return RUN_TYPE.of(Run.of(experiment, options, call.budget()));
  }

  private static Object simulate(Call call) {
    Experiment experiment = experiment(call, Noise.white(1));
    long steps = steps(call, experiment.problem(), experiment.noise(), STEPS);
    Ensemble.Options options =
        new Ensemble.Options(
            steps, call.count("paths"), call.integer("burn_in"), MeasureOption.of(call));
    return SIMULATION_TYPE.of(Ensemble.of(experiment, options, call.budget()));
  }

  private static double meanF(Ensemble ensemble) {
    if (ensemble.measure() != ErrorMeasure.GAP) {
      throw new Refusal(
          "this simulation measured " + ensemble.measure().formula + ", and not f",
          "its mean is `mean_gap`; simulate without `of` for f");
    }
    return ensemble.meanF();
  }

  /** The steps that a call asks for by `steps` or by `epochs`, or else the usual number. */
  public static long steps(Call call, Problem problem, Noise noise, long usual) {
    if (!call.has("epochs")) {
      return call.has("steps") ? call.integer("steps") : usual;
    }
    if (call.has("steps")) {
      throw Refusal.ofArgument("epochs", "give `steps` or `epochs`, not both");
    }
    return Experiment.stepsIn(call.integer("epochs"), problem, noise);
  }

  private static Experiment experiment(Call call, Noise usual) {
    ProblemValue problem = call.problem("problem");
    return new Experiment(
        problem.problem(),
        call.tuning("tuning", problem).tuning(),
        call.has("noise") ? call.noise("noise").noise() : usual,
        call.integer("seed"));
  }

  private static Table table(Trace trace) {
    return new Table(
        trace.names(),
        IntStream.range(0, trace.names().size())
            .mapToObj(column -> new Vector(trace.column(column)))
            .toList());
  }
}
