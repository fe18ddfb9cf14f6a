package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import dev.mom.report.text.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Answers the page's questions, by calling the functions of {@code playground.mom}. */
final class PlaygroundApi implements AutoCloseable {
  private static final List<String> NAMED =
      List.of(
          "gd_classic",
          "gd_fastest",
          "rs_gd",
          "polyak",
          "rs_hb",
          "nesterov",
          "nag_fastest",
          "tmm",
          "c2m");

  private static final List<String> FAMILIES = List.of("gd", "heavy_ball", "nag", "gmm");
  private static final List<String> MEASURES = List.of("worst", "average", "risk");
  private static final List<String> NOISES = List.of("none", "gaussian", "worst");

  /**
   * Each request gets one thread, so that a slow frontier leaves a processor free for the sliders.
   */
  private final Mom mom = Mom.builder().timeLimit(Duration.ofSeconds(10)).threads(1).build();

  private final Value functions =
      mom.compile(Resources.text("/dev/mom/report/playground.mom"), "playground.mom").run();
  private final Map<String, Value> tunings = new LinkedHashMap<>();
  private final ScriptChoices offers;

  PlaygroundApi(ScriptChoices offers) {
    this.offers = offers;
    NAMED.forEach(name -> tunings.put(name, mom.get(name)));
    tunings.putAll(offers.tunings);
  }

  /** The answer as JSON, or nothing if there is no such question. */
  Optional<String> answer(String question, Query query) {
    Object answer =
        switch (question) {
          case "setup" -> setup();
          case "tuning" ->
              onTuning("measures", query, query.number("variance"), query.number("theta"));
          case "run" ->
              onTuning(
                  "live_run",
                  query,
                  query.choice("noise", NOISES),
                  query.number("variance"),
                  query.number("seed"));
          case "frontier" ->
              call(
                  "family_frontier",
                  problem(query),
                  query.choice("family", FAMILIES),
                  query.choice("measure", MEASURES));
          case "marks" -> marks(problem(query));
          case "mom" -> Map.of("code", Snippets.mom(query, offers, tuning(query, problem(query))));
          case "torch" -> torch(tuning(query, problem(query)));
          default -> null;
        };
    return Optional.ofNullable(answer).map(value -> mom.value(value).toJson());
  }

  private Map<String, Object> setup() {
    List<Map<String, Object>> problems = new ArrayList<>();
    offers.problems.forEach(
        (name, problem) -> problems.add(Map.of("name", name, "local", problem.local())));
    return Map.of(
        "script",
        offers.file == null ? "" : String.valueOf(offers.file.getFileName()),
        "problems",
        problems,
        "tunings",
        List.copyOf(tunings.keySet()),
        "limits",
        Query.LIMITS);
  }

  private Value call(String function, Object... arguments) {
    return functions.get(function).call(arguments);
  }

  private Value onTuning(String function, Query query, Object... more) {
    Value problem = problem(query);
    List<Object> arguments = new ArrayList<>(List.of(problem, tuning(query, problem)));
    arguments.addAll(List.of(more));
    return call(function, arguments.toArray());
  }

  private Value problem(Query query) {
    return query.has("problem")
        ? Objects.requireNonNull(
                offers.problems.get(query.choice("problem", offers.problems.keySet())))
            .quadratic()
        : call("ravine", query.number("kappa"));
  }

  private Value tuning(Query query, Value problem) {
    return query.has("tuning")
        ? named(query.choice("tuning", tunings.keySet()), problem)
        : call("tuned", problem, query.number("step"), query.number("beta"), query.number("nu"));
  }

  private Value named(String name, Value problem) {
    Value tuning = Objects.requireNonNull(tunings.get(name));
    return tuning.type() == Value.Type.TUNING ? tuning : tuning.call(problem);
  }

  private List<Map<String, Object>> marks(Value problem) {
    List<Map<String, Object>> marks = new ArrayList<>();
    for (String name : tunings.keySet()) {
      try {
        marks.add(
            Map.of("name", name, "standing", call("standing", problem, named(name, problem))));
      } catch (MomException e) {
        // A tuning that refuses this problem has no mark. Its button gives the reason.
        requireRefusal(e);
      }
    }
    return marks;
  }

  private Map<String, String> torch(Value tuning) {
    try {
      return Map.of("code", Snippets.torch(mom, tuning));
    } catch (MomException e) {
      requireRefusal(e);
      return Map.of("refusal", e.diagnostics().get(0).message());
    }
  }

  /** Rethrows a cancellation or a passed limit, which must not be shown as a refusal. */
  static void requireRefusal(MomException e) {
    if (e.reason() != MomException.Reason.ERROR) {
      throw e;
    }
  }

  @Override
  public void close() {
    mom.close();
  }
}
