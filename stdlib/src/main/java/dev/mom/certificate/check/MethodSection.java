package dev.mom.certificate.check;

import dev.mom.certificate.check.Recurrence.Momentum;
import dev.mom.work.Refusal;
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
    entry.put("step", Arrays.stream(method.step).map(MethodSection::write).toList());
    entry.put("rest", write(method.rest));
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

  static Recurrence read(JsonField entry) {
    entry.only("label", "alpha", "beta", "nu", "step", "rest");
    Rational[] rest = exact(entry.get("rest").items());
    if (rest.length < 1 || rest.length > Recurrence.MOST_STATES) {
      throw entry.get("rest").mustBe("a list of 1 to " + Recurrence.MOST_STATES + " numbers");
    }
    List<JsonField> rows = entry.get("step").items();
    int calls = rows.size() - rest.length;
    if (calls < 1 || calls > Proof.MOST_GRADIENTS / 2) {
      throw entry
          .get("step")
          .mustBe("a row for each state and for 1 to " + Proof.MOST_GRADIENTS / 2 + " gradients");
    }
    Rational[][] step = new Rational[rows.size()][];
    Arrays.setAll(step, i -> exact(rows.get(i).items(step.length)));
    if (Rational.commonDenominatorExceeds(step, MOST_DENOMINATOR_BITS)) {
      throw entry.get("step").mustBe("made of fractions with shorter denominators");
    }
    Recurrence method = new Recurrence(step, rest);
    checkParameters(entry, method.momentum());
    return method;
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
