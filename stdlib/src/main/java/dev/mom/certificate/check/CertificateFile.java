package dev.mom.certificate.check;

import dev.mom.certificate.exact.FunctionClass;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A saved certificate. It is written to and read from JSON's values: maps, lists, numbers, strings,
 * booleans and null.
 *
 * @param label the author's name for the method, which nothing can check
 */
public record CertificateFile(String label, Assumptions setting, Map<Claim, Bound> bounds) {
  private static final String FORMAT = "mom-certificate";

  /**
   * Version 2 adds measures, periods and classes. A file that needs none of them is written as
   * version 1.
   */
  private static final int VERSION = 2;

  /** Takes the test of whether a class is the library's one of that name and those parameters. */
  public Map<String, @Nullable Object> write(Predicate<FunctionClass> isInLibrary) {
    Map<String, @Nullable Object> file = new LinkedHashMap<>();
    file.put("format", FORMAT);
    file.put("version", VERSION);
    if (setting instanceof ProofAssumptions smooth) {
      boolean plain = smooth.measure() == BoundedMeasure.GAP && smooth.method().period() == 1;
      file.put(plain ? "version" : "of", plain ? 1 : smooth.measure().key);
    }
    file.put("certified", bounds.containsKey(Claim.RATE));
    Map<String, Object> proofs = new LinkedHashMap<>();
    for (Claim claim : Claim.values()) {
      Bound bound = bounds.get(claim);
      file.put(claim.key, bound == null ? null : bound.value());
      if (bound != null) {
        proofs.put(claim.key, write(claim, bound.proof()));
      }
    }
    if (setting instanceof ProofAssumptions smooth) {
      file.put("mu", smooth.mu());
      file.put("L", smooth.smoothness());
    } else if (setting instanceof ClassAssumptions onClass) {
      file.put("class", FormSection.write(onClass.terms(), isInLibrary));
    }
    file.put("relative_error", setting.relativeError());
    file.put("method", MethodSection.write(label, setting.method()));
    file.put("proof", proofs);
    return file;
  }

  private static Map<String, Object> write(Claim claim, Proof proof) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("memory", proof.memory());
    if (claim != Claim.MEAN_GAP) {
      entry.put("level", proof.level());
    }
    if (claim != Claim.RATE) {
      entry.put("weight", proof.weight());
    }
    entry.put("basis", Arrays.stream(proof.basis()).map(CertificateFile::list).toList());
    entry.put("P", Arrays.stream(proof.matrix()).map(CertificateFile::list).toList());
    entry.put("p", list(proof.values()));
    entry.put("multipliers", List.of(list(proof.decrease()), list(proof.positive())));
    return entry;
  }

  private static List<Double> list(double[] numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }

  /** Says in words what a file proves. Refuses one that is malformed, or has a claim that fails. */
  public static String verify(
      @Nullable Object json, Predicate<FunctionClass> isInLibrary, Budget budget) {
    CertificateFile file = read(new JsonField("", json), isInLibrary);
    if (file.bounds.isEmpty()) {
      throw new Refusal("it proves nothing: the method was not certified");
    }
    file.bounds.forEach(
        (claim, bound) -> {
          double proved = file.proved(claim, bound.proof(), budget);
          if (bound.value() < proved) {
            throw new Refusal(
                "`" + claim.key + "` is " + bound.value() + ", but its proof gives only " + proved);
          }
          if (claim == Claim.RATE && bound.value() >= 1) {
            throw new Refusal("`rate` must be below 1");
          }
        });
    return new ProofSummary(file, isInLibrary).text();
  }

  private double proved(Claim claim, Proof proof, Budget budget) {
    if (!(setting instanceof ClassAssumptions onClass)) {
      return Checker.bound((ProofAssumptions) setting, claim, proof, budget);
    } else if (claim != Claim.RATE) {
      throw new Refusal("`" + claim.key + "` must be null where there is a `class`");
    }
    return ClassChecker.of(onClass, proof, budget).rate(proof);
  }

  private static CertificateFile read(JsonField file, Predicate<FunctionClass> isInLibrary) {
    if (!file.has("format") || !FORMAT.equals(file.get("format").value())) {
      throw new Refusal("it is not a certificate: `format` must be \"" + FORMAT + "\"");
    }
    int version = file.get("version").integer();
    if (version < 1 || version > VERSION) {
      throw new Refusal(
          "it has format version " + version + ", and this Mom reads 1 to " + VERSION);
    }
    Assumptions setting = assumptions(file, version, isInLibrary);
    JsonField proofs = file.get("proof").only("rate", "mean_gap", "hinf_squared");
    Map<Claim, Bound> bounds = new EnumMap<>(Claim.class);
    for (Claim claim : Claim.values()) {
      if (!file.get(claim.key).isNull() || proofs.has(claim.key)) {
        bounds.put(
            claim, new Bound(file.get(claim.key).number(), read(claim, proofs.get(claim.key))));
      }
    }
    if (file.get("certified").truth() != bounds.containsKey(Claim.RATE)) {
      throw file.get("certified").mustBe("true if there is a rate, and false if there is none");
    }
    return new CertificateFile(file.get("method").get("label").text(), setting, bounds);
  }

  private static Assumptions assumptions(
      JsonField file, int version, Predicate<FunctionClass> isInLibrary) {
    boolean onClass = version > 1 && file.has("class");
    List<String> keys =
        new ArrayList<>(
            List.of(
                "format",
                "version",
                "certified",
                "rate",
                "mean_gap",
                "hinf_squared",
                "relative_error",
                "method",
                "proof"));
    keys.addAll(
        onClass ? List.of("class") : version == 1 ? List.of("mu", "L") : List.of("mu", "L", "of"));
    file.only(keys.toArray(String[]::new));
    Recurrence method = MethodSection.read(file.get("method"), version > 1, onClass);
    double relativeError = file.get("relative_error").number();
    return onClass
        ? new ClassAssumptions(
            method, FormSection.terms(file.get("class"), isInLibrary), relativeError)
        : new ProofAssumptions(
            method,
            file.get("mu").number(),
            file.get("L").number(),
            relativeError,
            version == 1 ? BoundedMeasure.GAP : BoundedMeasure.read(file.get("of")));
  }

  private static Proof read(Claim claim, JsonField entry) {
    String[] own =
        switch (claim) {
          case RATE -> new String[] {"level", "memory", "basis", "P", "p", "multipliers"};
          case MEAN_GAP -> new String[] {"weight", "memory", "basis", "P", "p", "multipliers"};
          case GAIN -> new String[] {"level", "weight", "memory", "basis", "P", "p", "multipliers"};
        };
    List<JsonField> multipliers = entry.only(own).get("multipliers").items(2);
    return new Proof(
        entry.get("memory").integer(),
        entry.get("basis").matrix(),
        claim == Claim.MEAN_GAP ? 0 : entry.get("level").number(),
        claim == Claim.RATE ? 0 : entry.get("weight").number(),
        entry.get("P").matrix(),
        entry.get("p").numbers(),
        multipliers(multipliers.get(0)),
        multipliers(multipliers.get(1)));
  }

  private static double[] multipliers(JsonField list) {
    return list.itemsUpTo(ClassSteps.MOST_FACTS).stream().mapToDouble(JsonField::number).toArray();
  }
}
