package dev.mom.certificate.check;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A saved certificate. It is written to and read from JSON's values: maps, lists, numbers, strings,
 * booleans and null.
 *
 * @param label the author's name for the method, which nothing can check
 */
public record CertificateFile(String label, ProofAssumptions setting, Map<Claim, Bound> bounds) {
  private static final String FORMAT = "mom-certificate";

  /** Version 2 adds `of` and `method.steps`. A file that needs neither is written as version 1. */
  private static final int VERSION = 2;

  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> file = new LinkedHashMap<>();
    file.put("format", FORMAT);
    boolean plain = setting.measure() == BoundedMeasure.GAP && setting.method().period() == 1;
    file.put("version", plain ? 1 : VERSION);
    if (!plain) {
      file.put("of", setting.measure().key);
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
    file.put("mu", setting.mu());
    file.put("L", setting.smoothness());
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
  public static String verify(@Nullable Object json, Budget budget) {
    CertificateFile file = read(new JsonField("", json));
    if (file.bounds.isEmpty()) {
      throw new Refusal("it proves nothing: the method was not certified");
    }
    file.bounds.forEach(
        (claim, bound) -> {
          double proved = Checker.bound(file.setting, claim, bound.proof(), budget);
          if (bound.value() < proved) {
            throw new Refusal(
                "`" + claim.key + "` is " + bound.value() + ", but its proof gives only " + proved);
          }
          if (claim == Claim.RATE && bound.value() >= 1) {
            throw new Refusal("`rate` must be below 1");
          }
        });
    return ProofSummary.of(file);
  }

  private static CertificateFile read(JsonField file) {
    if (!file.has("format") || !FORMAT.equals(file.get("format").value())) {
      throw new Refusal("it is not a certificate: `format` must be \"" + FORMAT + "\"");
    }
    int version = file.get("version").integer();
    if (version < 1 || version > VERSION) {
      throw new Refusal(
          "it has format version " + version + ", and this Mom reads 1 to " + VERSION);
    }
    file.only(
        "format",
        "version",
        version == 1 ? "version" : "of",
        "certified",
        "rate",
        "mean_gap",
        "hinf_squared",
        "mu",
        "L",
        "relative_error",
        "method",
        "proof");
    ProofAssumptions setting =
        new ProofAssumptions(
            MethodSection.read(file.get("method"), version > 1),
            file.get("mu").number(),
            file.get("L").number(),
            file.get("relative_error").number(),
            version == 1 ? BoundedMeasure.GAP : BoundedMeasure.read(file.get("of")));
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
        multipliers.get(0).numbers(),
        multipliers.get(1).numbers());
  }
}
