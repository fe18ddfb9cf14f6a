package dev.mom.certificate.check;

import dev.mom.certificate.check.Recurrence.Momentum;
import dev.mom.certificate.exact.Rational;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a file that says which method the proofs are about. */
final class MethodSection {
  /**
   * The most bits in the entries' common denominator. Real methods need far fewer, and more would
   * make checking slow.
   */
  private static final int MOST_DENOMINATOR_BITS = 4096;

  private MethodSection() {}

  static Map<String, Object> write(String label, Recurrence method) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("label", label);
    method.momentum().ifPresent(momentum -> entry.putAll(parameters(momentum)));
    List<List<List<Object>>> steps =
        method.steps.stream()
            .map(step -> Arrays.stream(step).map(MethodSection::write).toList())
            .toList();
    entry.put(steps.size() == 1 ? "step" : "steps", steps.size() == 1 ? steps.get(0) : steps);
    entry.put("rest", write(method.rest));
    if (method.terms() > 1) {
      entry.put("terms", Arrays.stream(method.asked).boxed().toList());
      entry.put("rest_with_slope", Arrays.stream(method.tilted).map(MethodSection::write).toList());
    }
    return entry;
  }

  private static List<Object> write(Rational[] row) {
    return Arrays.stream(row)
        .map(entry -> entry.isDouble() ? (Object) entry.rounded() : entry.toString())
        .toList();
  }

  private static Map<String, Double> parameters(Momentum momentum) {
    Map<String, Double> parameters = new LinkedHashMap<>();
    parameters.put("alpha", momentum.alpha());
    parameters.put("beta", momentum.beta());
    parameters.put("nu", momentum.nu());
    return parameters;
  }

  static Recurrence read(JsonField entry, boolean mayRepeat, boolean mayBeOnSum) {
    boolean periodic = mayRepeat && entry.has("steps");
    boolean onSum = mayBeOnSum && entry.has("terms");
    List<String> keys =
        new ArrayList<>(
            List.of("label", "alpha", "beta", "nu", periodic ? "steps" : "step", "rest"));
    keys.addAll(onSum ? List.of("terms", "rest_with_slope") : List.of());
    entry.only(keys.toArray(String[]::new));
    Rational[] rest = exact(entry.get("rest").items());
    if (rest.length < 1 || rest.length > Recurrence.MOST_STATES) {
      throw entry.get("rest").mustBe("a list of 1 to " + Recurrence.MOST_STATES + " numbers");
    }
    List<JsonField> written = periodic ? entry.get("steps").items() : List.of(entry.get("step"));
    int calls = written.isEmpty() ? 0 : written.get(0).items().size() - rest.length;
    if (!periodic && (calls < 1 || calls > Proof.MOST_GRADIENTS / 2)) {
      throw entry
          .get("step")
          .mustBe("a row for each state and for 1 to " + Proof.MOST_GRADIENTS / 2 + " gradients");
    }
    int most = Proof.MOST_GRADIENTS_IN_A_PERIOD;
    if (periodic && (written.size() < 2 || calls < 1 || calls > most / written.size())) {
      throw entry
          .get("steps")
          .mustBe("2 or more steps, with at most " + most + " gradients in all");
    }
    Rational[][] tilted =
        onSum
            ? entry.get("rest_with_slope").items().stream()
                .map(state -> exact(state.items(rest.length)))
                .toArray(Rational[][]::new)
            : new Rational[0][];
    int[] asked =
        onSum
            ? entry.get("terms").items(calls).stream()
                .mapToInt(term -> FormSection.integer(term, 0, tilted.length))
                .toArray()
            : new int[calls];
    Recurrence method =
        new Recurrence(
            written.stream().map(step -> read(step, rest.length + calls)).toList(),
            rest,
            asked,
            tilted);
    checkParameters(entry, method.momentum());
    return method;
  }

  private static Rational[][] read(JsonField written, int size) {
    Rational[][] step =
        written.items(size).stream().map(row -> exact(row.items(size))).toArray(Rational[][]::new);
    if (Rational.commonDenominatorExceeds(step, MOST_DENOMINATOR_BITS)) {
      throw written.mustBe("made of fractions with shorter denominators");
    }
    return step;
  }

  private static Rational[] exact(List<JsonField> items) {
    return items.stream().map(JsonField::exact).toArray(Rational[]::new);
  }

  private static void checkParameters(JsonField entry, Optional<Momentum> momentum) {
    if (momentum.isEmpty() && (entry.has("alpha") || entry.has("beta") || entry.has("nu"))) {
      throw new Refusal("`method.step` is not a momentum method with an alpha, a beta and a nu");
    }
    momentum
        .map(MethodSection::parameters)
        .orElse(Map.of())
        .forEach(
            (name, proved) -> {
              double stated = entry.get(name).number();
              if (stated != proved) {
                throw new Refusal(
                    "`method." + name + "` is " + stated + ", but `method.step` has " + proved);
              }
            });
  }
}
