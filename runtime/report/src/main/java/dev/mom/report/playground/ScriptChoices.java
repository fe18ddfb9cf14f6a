package dev.mom.report.playground;

import dev.mom.Declaration;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The problems and tunings of one run of a user's script that the playground can show. */
public final class ScriptChoices {
  /** A quadratic, which is the local model of the script's problem if that is not one. */
  record Problem(Value quadratic, boolean local) {}

  private static final List<String> LIBRARY_TUNINGS =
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

  /** Tells this run from every other, also across a restart of the server. */
  final String edition = UUID.randomUUID().toString();

  final String fileName;
  final String preamble;
  final Map<String, Problem> problems = new LinkedHashMap<>();
  final Map<String, Value> tunings = new LinkedHashMap<>();

  /** The names of those tunings that are a method with its defaults. */
  final Set<String> calledMethods = new HashSet<>();

  private final Set<String> tunedMethods = new HashSet<>();
  private final List<String> leftOut = new ArrayList<>();

  /** For a playground without a script, which shows only the library's tunings. */
  public ScriptChoices() {
    fileName = "";
    preamble = "";
  }

  /**
   * Picks from what a script has defined.
   *
   * @param mom the engine that ran it, which finds the spectra now and without a request's limits
   * @param preamble see {@link Preamble}
   */
  public ScriptChoices(Mom mom, Path file, String preamble, Map<String, Value> definitions) {
    fileName = String.valueOf(file.getFileName());
    this.preamble = preamble;
    // Tunings are tried on the problems, and a method needs no note if a tuning uses it.
    offerEach(definitions, "problem", (name, value) -> problems.put(name, problem(mom, value)));
    offerEach(definitions, "tuning", (name, value) -> offerTuning(mom, name, value));
    offerEach(definitions, "method", (name, value) -> offerMethod(mom, name, value));
  }

  private void offerEach(
      Map<String, Value> definitions, String category, BiConsumer<String, Value> offer) {
    definitions.forEach(
        (name, value) -> {
          try {
            if (category(value).equals(category)) {
              offer.accept(name, value);
            }
          } catch (MomException e) {
            PlaygroundApi.requireRefusal(e);
            leftOut.add(name + " is left out: " + e.diagnostics().get(0).message());
          }
        });
  }

  private static String category(Value value) {
    return switch (value.type()) {
      case PROBLEM -> "problem";
      case TUNING -> "tuning";
      case FUNCTION -> value.declaration().category();
      default -> "";
    };
  }

  private void offerMethod(Mom mom, String name, Value method) {
    if (method.declaration().parameters().stream().noneMatch(Declaration.Parameter::required)) {
      offerTuning(mom, name, method.call());
      calledMethods.add(name);
    } else if (!tunedMethods.contains(method.declaration().name())) {
      leftOut.add(name + " is left out: give its parameters defaults, or declare a tuning of it");
    }
  }

  /**
   * A tuning that refuses a problem may suit another, such as the ravine at another kappa, so it
   * stays. One is left out only if it can be made and has no exact analysis.
   */
  private void offerTuning(Mom mom, String name, Value declared) {
    List<Value> candidates = new ArrayList<>();
    problems.values().forEach(problem -> candidates.add(problem.quadratic()));
    candidates.add(mom.get("quadratic").callNamed(List.of(), Map.of("mu", 1, "L", 100)));
    MomException unanalysable = null;
    for (Value problem : candidates) {
      Value tuning = null;
      try {
        tuning = declared.type() == Value.Type.TUNING ? declared : declared.call(problem);
        tunedMethods.add(tuning.method().declaration().name());
        requireAnalysis(mom, problem, tuning);
        unanalysable = null;
        break;
      } catch (MomException e) {
        PlaygroundApi.requireRefusal(e);
        unanalysable = tuning == null ? unanalysable : e;
      }
    }
    if (unanalysable != null) {
      throw unanalysable;
    }
    tunings.put(name, declared);
  }

  private static Problem problem(Mom mom, Value problem) {
    try {
      requireAnalysis(mom, problem, mom.get("gd_classic"));
      return new Problem(problem, false);
    } catch (MomException notQuadratic) {
      Value model = mom.get("local_model").call(problem);
      requireAnalysis(mom, model, mom.get("gd_classic"));
      return new Problem(model, true);
    }
  }

  private static void requireAnalysis(Mom mom, Value problem, Value tuning) {
    mom.get("analyze").call(problem, tuning).numbers(List.of("h2_squared", "hinf_squared"));
  }

  /** The library's named tunings, and then the script's. */
  List<String> tuningNames() {
    return Stream.concat(LIBRARY_TUNINGS.stream(), tunings.keySet().stream()).distinct().toList();
  }

  /** A sentence for each problem, tuning or method that the page cannot show. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }
}
