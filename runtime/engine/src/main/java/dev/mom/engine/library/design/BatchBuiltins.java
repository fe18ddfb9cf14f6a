package dev.mom.engine.library.design;

import dev.mom.design.tune.LargestStep;
import dev.mom.design.tune.ScalingLaw;
import dev.mom.design.tune.StepsToTarget;
import dev.mom.design.tune.StepsToTarget.Arrival;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.problem.RowProblem;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** How the batch size bears on the step size, and on the steps that training takes. */
public final class BatchBuiltins {
  private static final String METHOD =
      "A method whose first parameter is the step size, or a function such as"
          + " lr -> torch_sgd(lr, 0.9).";
  private static final String SHUFFLE = "Whether batches come from shuffled epochs.";
  private static final String ONE_ROW = "least_squares(dataset([[2]], [1]))";

  /** The default batch sizes are the powers of 2 up to this, or up to the number of rows. */
  private static final int LARGEST_USUAL_BATCH = 1024;

  private static final Builtin LARGEST_STEP =
      Builtin.named("largest_step")
          .doc(
              "The largest stable step size at a batch size: a record of `batch`, `step_size` and"
                  + " `exact`, or a table of them for a list of batch sizes.")
          .param("problem", Kind.PROBLEM, "What to minimize, from its start.")
          .param("method", Kind.FUNCTION, METHOD)
          .optional("batch", Kind.NUMERIC, "A batch size or a list. Else gradients are exact.")
          .optional("shuffle", Kind.BOOLEAN, false, SHUFFLE)
          .optional(
              "steps", Kind.POSITIVE_COUNT, 1000, "The length of the runs, where runs decide.")
          .optional("seed", Kind.INTEGER, 0, SimulationBuiltins.SEED)
          .example("round(largest_step(" + ONE_ROW + ", gd, batch: 1).step_size, 5)", "0.5")
          .body(BatchBuiltins::largestStep);

  private static final Builtin BATCH_SCALING =
      Builtin.named("batch_scaling")
          .doc(
              "The steps that each batch size needs to reach a gap: a record of `critical_batch`,"
                  + " `fewest_steps` and a `table` of `batch`, `steps`, `examples` and `step_size`.")
          .param("problem", Kind.PROBLEM, "A problem on data.")
          .param("method", Kind.FUNCTION, METHOD)
          .optional("gap", Kind.NUMBER, "The mean of f - f* to reach.")
          .optional("loss", Kind.NUMBER, "The mean of f to reach, in place of a gap.")
          .optional("batch", Kind.VECTOR, "The batch sizes. The default is 1, 2, 4 up to 1,024.")
          .optional("shuffle", Kind.BOOLEAN, false, SHUFFLE)
          .optional("steps", Kind.POSITIVE_COUNT, 10_000, "The most steps that a run may take.")
          .optional("seed", Kind.INTEGER, 0, SimulationBuiltins.SEED)
          .example("batch_scaling(" + ONE_ROW + ", gd, gap: 1e-6).table.steps", "[1]")
          .returns(Kind.RECORD)
          .body(BatchBuiltins::batchScaling);

  public static final List<Builtin> ALL = List.of(LARGEST_STEP, BATCH_SCALING);

  private BatchBuiltins() {}

  private static Object largestStep(Call call) {
    Problem problem = call.problem("problem").problem();
    DoubleFunction<Optional<Tuning>> method = method(call);
    List<Object> rows = new ArrayList<>();
    for (Object size : call.has("batch") ? sizes(call) : List.of(None.NONE)) {
      Noise noise = size instanceof Double batch ? batches(call, batch) : Noise.none();
      LargestStep edge =
          LargestStep.of(
              problem, method, noise, call.integer("steps"), call.integer("seed"), call.budget());
      List<String> names = List.of("batch", "step_size", "exact");
      rows.add(new RecordValue(names, new Object[] {size, edge.stepSize(), edge.exact()}));
    }
    boolean single = !call.has("batch") || call.value("batch") instanceof Double;
    return single ? rows.get(0) : Values.list(rows, call.budget());
  }

  private static Object batchScaling(Call call) {
    if (call.has("gap") == call.has("loss")) {
      throw Refusal.ofArgument("gap", "give the target as `gap` or as `loss`, but not both");
    }
    Problem problem = call.problem("problem").problem();
    List<Double> sizes = sizes(call);
    StepsToTarget search =
        new StepsToTarget(
            problem,
            method(call),
            call.has("gap") ? gap(call, problem) : problem::objective,
            call.number(call.has("gap") ? "gap" : "loss"),
            call.integer("steps"),
            call.integer("seed"),
            call.budget());
    List<Object> rows = new ArrayList<>();
    List<double[]> measured = new ArrayList<>();
    for (double size : sizes) {
      Optional<Arrival> arrival = search.under(batches(call, size));
      arrival.ifPresent(it -> measured.add(new double[] {size, it.steps()}));
      Object[] cells = {size, None.NONE, None.NONE, None.NONE};
      if (arrival.isPresent()) {
        double steps = arrival.get().steps();
        cells = new Object[] {size, steps, steps * size, arrival.get().stepSize()};
      }
      rows.add(new RecordValue(List.of("batch", "steps", "examples", "step_size"), cells));
      call.budget().progress("batch_scaling", (double) rows.size() / sizes.size());
    }
    Optional<ScalingLaw> law = ScalingLaw.fit(measured);
    Object[] fields = {
      law.<Object>map(ScalingLaw::criticalBatch).orElse(None.NONE),
      law.<Object>map(ScalingLaw::fewestSteps).orElse(None.NONE),
      Values.list(rows, call.budget())
    };
    return new RecordValue(List.of("critical_batch", "fewest_steps", "table"), fields);
  }

  private static UnaryOperator<Node> gap(Call call, Problem problem) {
    if (!(call.number("gap") > 0)) {
      throw Refusal.ofArgument("gap", "the gap must be above 0");
    }
    return x ->
        problem
            .gap(x, call.budget())
            .orElseThrow(
                () ->
                    Refusal.ofArgument(
                        "gap", "this problem's minimum is not known", "give `loss` instead"));
  }

  private static List<Double> sizes(Call call) {
    if (!(call.problem("problem").problem() instanceof RowProblem data)) {
      throw Refusal.ofArgument("problem", "batches need a problem with rows of data");
    } else if (!call.has("batch")) {
      int most = Math.min(data.rows(), LARGEST_USUAL_BATCH);
      return IntStream.iterate(1, it -> it <= most, it -> 2 * it).asDoubleStream().boxed().toList();
    }
    double[] sizes =
        call.value("batch") instanceof Double one ? new double[] {one} : call.vector("batch");
    if (sizes.length == 0 || !Arrays.stream(sizes).allMatch(it -> it >= 1 && it == (int) it)) {
      throw Refusal.ofArgument(
          "batch", "give batch sizes that are whole numbers from 1 to " + Integer.MAX_VALUE);
    }
    return Arrays.stream(sizes).boxed().toList();
  }

  private static Noise batches(Call call, double size) {
    return new Minibatch((int) size, call.flag("shuffle"), false);
  }

  /** A step size that the method refuses has no tuning, but a small one must be accepted. */
  private static DoubleFunction<Optional<Tuning>> method(Call call) {
    DoubleFunction<Tuning> at =
        size ->
            call.tuning(
                    "method", call.apply(call.function("method"), size), call.problem("problem"))
                .tuning();
    Tuning unused = at.apply(1e-3);
    return size -> Attempt.of(() -> at.apply(size));
  }
}
