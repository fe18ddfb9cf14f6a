package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The problems and tunings of a user's script that the playground can show. */
public final class ScriptChoices {
  /** A quadratic, which is the local model of the script's problem if that is not one. */
  record Problem(Value quadratic, boolean local) {}

  final @Nullable Path file;
  final Map<String, Problem> problems = new LinkedHashMap<>();
  final Map<String, Value> tunings = new LinkedHashMap<>();
  private final List<String> leftOut = new ArrayList<>();

  /** For a playground without a script, which shows only the library's tunings. */
  public ScriptChoices() {
    file = null;
  }

  /**
   * Picks from what a script has defined.
   *
   * @param mom the engine that ran it, which finds the spectra now and without a request's limits
   */
  public ScriptChoices(Mom mom, Path file, Map<String, Value> definitions) {
    this.file = file;
    definitions.forEach(
        (name, value) -> {
          try {
            if (value.type() == Value.Type.PROBLEM) {
              problems.put(name, problem(mom, value));
            } else if (isTuning(value)) {
              mom.get("analyze")
                  .call(
                      mom.get("quadratic").callNamed(List.of(), Map.of("mu", 1, "L", 100)), value);
              tunings.put(name, value);
            }
          } catch (MomException e) {
            PlaygroundApi.requireRefusal(e);
            leftOut.add(name + " is left out: " + e.diagnostics().get(0).message());
          }
        });
  }

  private static boolean isTuning(Value value) {
    return value.type() == Value.Type.TUNING
        || (value.type() == Value.Type.FUNCTION && value.declaration().category().equals("tuning"));
  }

  private static Problem problem(Mom mom, Value problem) {
    try {
      return new Problem(analysable(mom, problem), false);
    } catch (MomException notQuadratic) {
      return new Problem(analysable(mom, mom.get("local_model").call(problem)), true);
    }
  }

  private static Value analysable(Mom mom, Value problem) {
    mom.get("analyze").call(problem, mom.get("gd_classic")).get("h2_squared");
    return problem;
  }

  /** A sentence for each problem or tuning that has no exact analysis. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }
}
