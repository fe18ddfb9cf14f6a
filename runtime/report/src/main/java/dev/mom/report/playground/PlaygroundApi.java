package dev.mom.report.playground;

import dev.mom.MomException;
import dev.mom.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers the page's questions, by calling the functions of {@code playground.mom}. */
final class PlaygroundApi implements AutoCloseable {
  /** A question is about another run of the script than the latest. */
  static final class Outdated extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** The last run of the script that succeeded, and what has become of the script since. */
  private record Status(ScriptChoices choices, boolean running, String error) {}

  private static final List<String> MEASURES = List.of("worst", "average", "risk");
  private static final List<String> NOISES = List.of("none", "gaussian", "worst");

  private final PlaygroundMath math = new PlaygroundMath();
  private final String command;
  private volatile Status status;

  PlaygroundApi(ScriptChoices choices, String command) {
    this.command = command;
    status = new Status(choices, false, "");
  }

  ScriptChoices choices() {
    return status.choices();
  }

  void show(ScriptChoices choices, boolean running, String error) {
    status = new Status(choices, running, error);
  }

  /** What the page may ask about, as JSON. */
  String setup() {
    Status now = status;
    ScriptChoices offers = now.choices();
    List<Map<String, Object>> problems = new ArrayList<>();
    offers.problems.forEach(
        (name, problem) -> problems.add(Map.of("name", name, "local", problem.local())));
    return math.mom
        .value(
            Map.of(
                "edition",
                offers.edition,
                "command",
                command,
                "script",
                offers.fileName,
                "running",
                now.running(),
                "error",
                now.error(),
                "problems",
                problems,
                "tunings",
                offers.tuningNames(),
                "left_out",
                offers.leftOut(),
                "limits",
                Query.LIMITS))
        .toJson();
  }

  /** The answer as JSON, or nothing if there is no such question. */
  Optional<String> answer(String question, Query query) {
    ScriptChoices offers = choices();
    if (query.has("edition") && !query.text("edition").equals(offers.edition)) {
      throw new Outdated();
    }
    Supplier<Selection> chosen = () -> new Selection(math, offers, query);
    Object answer =
        switch (question) {
          case "tuning" -> measures(chosen.get(), query);
          case "run" -> run(chosen.get(), query);
          case "frontier" ->
              math.call(
                  "family_frontier",
                  chosen.get().problem,
                  query.choice("family", Selection.FAMILIES),
                  query.choice("measure", MEASURES));
          case "marks" -> marks(chosen.get(), offers.tuningNames());
          case "mom" -> Map.of("code", Snippets.mom(chosen.get(), query));
          case "torch" -> torch(chosen.get().tuning());
          default -> null;
        };
    return Optional.ofNullable(answer).map(value -> math.mom.value(value).toJson());
  }

  private Map<String, Object> measures(Selection chosen, Query query) {
    Value measures =
        math.call(
            "measures",
            chosen.problem,
            chosen.tuning(),
            query.number("variance"),
            query.number("theta"));
    Map<String, Object> answer = new LinkedHashMap<>(measures.asRecord());
    answer.putAll(chosen.sliders());
    return answer;
  }

  private Value run(Selection chosen, Query query) {
    return math.call(
        "live_run",
        chosen.problem,
        chosen.tuning(),
        query.choice("noise", NOISES),
        query.number("variance"),
        query.number("seed"));
  }

  private List<Map<String, Object>> marks(Selection chosen, List<String> names) {
    List<Map<String, Object>> marks = new ArrayList<>();
    for (String name : names) {
      try {
        Value standing = math.call("standing", chosen.problem, chosen.named(name));
        marks.add(Map.of("name", name, "standing", standing));
      } catch (MomException e) {
        // A tuning that refuses this problem has no standing. Its button gives the reason.
        requireRefusal(e);
        marks.add(Map.of("name", name));
      }
    }
    return marks;
  }

  private Map<String, String> torch(Value tuning) {
    try {
      return Map.of("code", Snippets.torch(math.mom, tuning));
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
    math.close();
  }
}
