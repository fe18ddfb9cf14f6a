package dev.mom.engine.library.design;

import dev.mom.design.Range;
import dev.mom.design.tune.Tuner;
import dev.mom.design.tune.Tuner.TriedPoint;
import dev.mom.design.tune.Tuner.Tuned;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.TrialRuns;
import dev.mom.simulation.TrialScore;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One call of {@code tune}, and its result in words. */
final class TuneCall {
  static final int STEPS = 1000;

  /** A winner within this share of a range's end may be beaten beyond it. */
  private static final double EDGE = 0.03;

  static final Builtin TUNE =
      Builtin.named("tune")
          .doc(
              "The tuning of any method whose runs end best. It has the fields `why`, `value` and"
                  + " `stderr`, the table `trials`, and one for each parameter that varied.")
          .param("problem", Kind.PROBLEM, "What to minimize, from its start.")
          .param(
              "method",
              Kind.FUNCTION,
              "A method, such as adamw, or a function that gives a tuning.")
          .param("vary", Kind.RECORD, "The range of each parameter, as in {lr: [1e-4, 1]}.")
          .optional("noise", Kind.NOISE, "The gradient's error. There is none unless given.")
          .optional(
              "steps", Kind.POSITIVE_COUNT, "How many steps each run takes: 1,000 unless given.")
          .optional(
              "measure",
              Kind.FUNCTION,
              "A function of the last iterate x, whose mean is to be least. The default is f.")
          .optional("seed", Kind.INTEGER, 0, SimulationBuiltins.SEED)
          .optional("epochs", Kind.POSITIVE_COUNT, SimulationBuiltins.EPOCHS)
          .optional(
              "trials",
              Kind.INTEGER,
              "How many tunings to try, from 8 to 100,000. Cheap runs get more by default.")
          .example(
              "round(tune(quadratic(eigenvalues: [4]), gd, vary: {alpha: [0.01, 1]}, steps: 1).alpha, 2)",
              "0.25")
          .returns(Kind.TUNING)
          .body(call -> new TuneCall(call).compute());

  private final Call call;
  private final ProblemValue problem;
  private final FunctionValue method;
  private final Map<String, Range> ranges;

  /** The parameters whose range is more than one number, which are the sides of the search. */
  private final List<String> varied;

  private TuneCall(Call call) {
    this.call = call;
    problem = call.problem("problem");
    method = call.function("method");
    ranges = FrontierTable.ranges(call);
    varied =
        ranges.entrySet().stream()
            .filter(entry -> entry.getValue().low() < entry.getValue().high())
            .map(Map.Entry::getKey)
            .toList();
    requireRanges(method.declaration());
  }

  private void requireRanges(Signature signature) {
    String name = method.category().equals("function") ? "the function" : method.name();
    for (String given : ranges.keySet()) {
      if (signature.indexOf(given) < 0 && !method.hidesParameters()) {
        throw Refusal.ofArgument(
            "vary",
            name + " has no parameter `" + given + "`",
            "it has " + Wording.and(signature.names()));
      }
    }
    for (Parameter parameter : signature.parameters()) {
      if (method.category().equals("tuning")) {
        break; // The problem fills in its mu and L.
      }
      if (parameter.mode() == Parameter.Mode.REQUIRED && !ranges.containsKey(parameter.name())) {
        throw Refusal.ofArgument(
            "vary",
            name + " needs a range for `" + parameter.name() + "`",
            "equal ends hold it fixed, as in {" + parameter.name() + ": [0.9, 0.9]}");
      }
    }
    if (varied.isEmpty()) {
      throw Refusal.ofArgument(
          "vary", "there is nothing to vary", "give a range, as in {lr: [1e-4, 1]}");
    }
  }

  private TuningValue compute() {
    Problem objective = problem.problem();
    objective.declarations().ifPresent(declared -> declared.requireClass(call.budget()));
    Noise noise = call.has("noise") ? call.noise("noise").noise() : Noise.none();
    long seed = call.integer("seed");
    TrialRuns runs =
        new TrialRuns(
            objective,
            noise,
            SimulationBuiltins.steps(call, objective, noise, STEPS),
            seed,
            objective::objective,
            call.has("measure") ? Optional.of(this::measure) : Optional.empty(),
            call.budget());
    OptionalInt count =
        call.has("trials") ? OptionalInt.of(call.count("trials")) : OptionalInt.empty();
    Tuned tuned = new Tuner(varied.size(), this::tried, runs, count, seed, call.budget()).search();
    objective.declarations().ifPresent(it -> it.watch(call.budget()).visit(tuned.fresh().x()));

    Map<String, Object> fields = new LinkedHashMap<>(valuesAt(tuned.winner().point()));
    fields.put("why", why(tuned, runs));
    fields.putIfAbsent("value", tuned.fresh().mean());
    fields.putIfAbsent("stderr", tuned.fresh().stderr());
    fields.put(
        "trials", Values.list(tuned.trials().stream().map(this::row).toList(), call.budget()));
    TuningValue winner = tuningAt(tuned.winner().point());
    return winner.madeBy(winner, RecordValue.of(fields));
  }

  private Map<String, Object> valuesAt(double[] point) {
    Map<String, Object> values = new LinkedHashMap<>();
    ranges.forEach(
        (name, range) ->
            values.put(
                name,
                varied.contains(name) ? at(range, point[varied.indexOf(name)]) : range.low()));
    return values;
  }

  /** A momentum acts through its distance from 1, so that is what a range close to 1 spreads. */
  private static double at(Range range, double share) {
    Range distance = new Range(1 - range.high(), 1 - range.low());
    if (range.low() < 0 || range.isLogarithmic() || !distance.isLogarithmic() || share % 1 == 0) {
      return range.at(share);
    }
    return 1 - distance.at(1 - share);
  }

  private TuningValue tuningAt(double[] point) {
    Object made = method.callWith(call.context(), RecordValue.of(valuesAt(point)));
    if (!Kind.TUNING.accepts(made)) {
      throw Refusal.ofArgument(
          "method", "the function must give a tuning, but gives " + Values.describe(made));
    }
    return call.tuning("method", made, problem);
  }

  private Tuning tried(double[] point) {
    return Attempt.orElse(
        () -> tuningAt(point).tuning(),
        failure -> {
          throw new Tuner.RefusedPoint(failure);
        });
  }

  private double measure(double[] x) {
    Object value = call.apply(call.function("measure"), new Vector(x));
    if (!(value instanceof Double number)) {
      throw Refusal.ofArgument(
          "measure", "the measure must give a number, but gives " + Values.describe(value));
    }
    return number;
  }

  private RecordValue row(TriedPoint trial) {
    TrialScore score = trial.score();
    Map<String, Object> cells = valuesAt(trial.point());
    cells.keySet().retainAll(varied);
    cells.putIfAbsent("value", score.mean());
    cells.putIfAbsent("status", score.status().name().toLowerCase(Locale.ROOT));
    cells.putIfAbsent("steps", (double) score.steps());
    return RecordValue.of(cells);
  }

  private String why(Tuned tuned, TrialRuns runs) {
    Map<String, Object> values = valuesAt(tuned.winner().point());
    List<String> settings =
        values.entrySet().stream()
            .map(it -> it.getKey() + " = " + Values.brief(it.getValue()))
            .toList();
    TrialScore fresh = tuned.fresh();
    boolean random = tuned.effort().freshPaths() > 1;
    List<String> lines = new ArrayList<>();
    lines.add(
        "With %s, %s is %s after %s."
            .formatted(
                Wording.and(settings),
                call.has("measure") ? "the measure" : "f",
                Wording.number(fresh.mean()),
                Wording.count(runs.steps(), "step")));
    lines.add(
        random
            ? "That is the mean of %d fresh runs, with a standard error of %s. None diverged."
                .formatted(tuned.effort().freshPaths(), Recommendation.rough(fresh.stderr(), 2))
            : "That is measured by a run.");
    lines.add(counts(tuned, random));
    for (int i = 0; i < varied.size(); i++) {
      double share = tuned.winner().point()[i];
      if (Math.min(share, 1 - share) <= EDGE) {
        lines.add(
            "%s is at the %s edge of its range, so a better value may lie beyond it."
                .formatted(varied.get(i), share < 0.5 ? "lower" : "upper"));
      }
    }
    if (!call.has("measure") && fresh.mean() > runs.startingValue()) {
      if (!random) {
        throw Refusal.ofArgument(
            "vary",
            "all %d trials diverged, or ended above f at the start"
                .formatted(tuned.trials().size()),
            "let the step size's range start lower");
      }
      lines.add(
          "It ends above f at the start, which is %s."
              .formatted(Wording.number(runs.startingValue())));
    }
    return String.join("\n", lines);
  }

  private static String counts(Tuned tuned, boolean random) {
    List<String> ends = new ArrayList<>();
    for (TrialScore.Status status : TrialScore.Status.values()) {
      long count = tuned.trials().stream().filter(it -> it.score().status() == status).count();
      String word = status.name().toLowerCase(Locale.ROOT);
      if (count > 0) {
        ends.add(count + " " + (status == TrialScore.Status.STOPPED ? "stopped early" : word));
      }
    }
    return "It is the best of %d trials%s: %s."
        .formatted(
            tuned.trials().size(),
            random ? " of " + Wording.count(tuned.effort().paths(), "run") + " each" : "",
            Wording.and(ends));
  }
}
