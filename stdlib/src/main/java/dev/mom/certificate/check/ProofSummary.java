package dev.mom.certificate.check;

import dev.mom.certificate.check.Recurrence.Momentum;
import dev.mom.certificate.exact.Rational;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Puts what a checked file proves into words. */
final class ProofSummary {
  private ProofSummary() {}

  static String of(CertificateFile file) {
    ProofAssumptions setting = file.setting();
    Recurrence method = setting.method();
    List<String> lines = new ArrayList<>();
    lines.add("Verified in exact arithmetic.");
    lines.add("");
    lines.add(
        "The method, which the file labels \"" + file.label() + "\", with gradient errors w:");
    lines.addAll(method.momentum().map(ProofSummary::equations).orElseGet(() -> equations(method)));
    lines.add("");
    lines.add(
        "On every L-smooth, mu-strongly convex f with mu = "
            + text(setting.mu())
            + " and L = "
            + text(setting.smoothness())
            + ", in any dimension and from any start:");
    file.bounds()
        .forEach(
            (claim, bound) ->
                lines.add("  " + claim.key + ": " + words(claim, text(bound.value()), setting)));
    if (!file.bounds().containsKey(Claim.RATE)) {
      lines.add("  rate: not certified, with relative error " + text(setting.relativeError()));
    }
    lines.add("Each C depends on the start.");
    return String.join("\n", lines);
  }

  private static String words(Claim claim, String bound, ProofAssumptions setting) {
    return switch (claim) {
      case RATE ->
          (setting.relativeError() == 0
                  ? "if w = 0"
                  : "if |w| <= " + text(setting.relativeError()) + " |grad f|")
              + ", then |x[k] - x*| <= C * "
              + bound
              + "^k";
      case MEAN_GAP ->
          "if w has mean 0 given the past and E|w|^2 <= s, then "
              + setting.measure().formula
              + " has a long-run expected time average of at most "
              + bound
              + " s";
      case GAIN ->
          "for any w, the sum of "
              + setting.measure().formula
              + " is at most C + "
              + bound
              + " sum |w|^2";
    };
  }

  private static List<String> equations(Momentum momentum) {
    return List.of(
        "  y[k] = x[k] + nu (x[k] - x[k-1])",
        "  x[k+1] = x[k] + beta (x[k] - x[k-1]) - alpha (grad f(y[k]) + w[k])",
        "  alpha = "
            + text(momentum.alpha())
            + ", beta = "
            + text(momentum.beta())
            + ", nu = "
            + text(momentum.nu()));
  }

  private static List<String> equations(Recurrence method) {
    List<String> lines = new ArrayList<>();
    for (int phase = 0; phase < method.period(); phase++) {
      if (method.period() > 1) {
        lines.add(" where k % " + method.period() + " is " + phase + ":");
      }
      lines.addAll(equations(method.steps.get(phase), method.states()));
    }
    return lines;
  }

  private static List<String> equations(Rational[][] step, int states) {
    List<String> names = new ArrayList<>(List.of("x"));
    for (int i = 1; i < step.length; i++) {
      names.add(i < states ? "s" + i : "g" + (i - states + 1));
    }
    List<String> lines = new ArrayList<>();
    for (int i = states; i < names.size(); i++) {
      lines.add("  " + names.get(i) + "[k] = grad f(" + sum(step[i], names) + ") + w");
    }
    for (int i = 0; i < states; i++) {
      lines.add("  " + names.get(i) + "[k+1] = " + sum(step[i], names));
    }
    return lines;
  }

  private static String sum(Rational[] row, List<String> names) {
    StringBuilder sum = new StringBuilder();
    for (int j = 0; j < row.length; j++) {
      if (row[j].signum() != 0) {
        boolean negative = row[j].signum() < 0;
        double size = Math.abs(row[j].rounded());
        sum.append(sum.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
        sum.append(size == 1 ? "" : text(size) + " ").append(names.get(j)).append("[k]");
      }
    }
    return sum.toString();
  }

  private static String text(double number) {
    return number == 0 || (Math.abs(number) >= 1e-6 && Math.abs(number) < 1e15)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : Double.toString(number);
  }
}
