package dev.mom.certificate.check;

import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.check.Recurrence.Momentum;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.Rational;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Puts what a checked file proves into words. In a sentence, formulas are between backquotes. */
public final class ProofSummary {
  private final CertificateFile file;
  private final Assumptions setting;
  private final Predicate<FunctionClass> isInLibrary;

  public ProofSummary(CertificateFile file, Predicate<FunctionClass> isInLibrary) {
    this.file = file;
    this.setting = file.setting();
    this.isInLibrary = isInLibrary;
  }

  String text() {
    List<String> lines = new ArrayList<>(List.of("Verified in exact arithmetic.", ""));
    lines.add(
        "The method, which the file labels \""
            + file.label()
            + "\""
            + errors().replace("`", "")
            + ":");
    equations().forEach(equation -> lines.add(equation.replace("`", "")));
    lines.add("");
    lines.add("On every " + functions() + ", in any dimension and from any start:");
    for (Claim claim : file.bounds().keySet()) {
      lines.add("  " + claim.key + ": " + statement(claim).replace("`", ""));
    }
    if (!file.bounds().containsKey(Claim.RATE)) {
      lines.add("  rate: not certified, with relative error " + text(setting.relativeError()));
    }
    lines.add("Each C depends on the start.");
    if (setting instanceof ClassAssumptions onClass) {
      lines.addAll(new ClassText(onClass.terms(), isInLibrary).definitions());
    }
    return String.join("\n", lines);
  }

  /** What the certificate holds for, to follow "every". It is plain text, with no formula. */
  public String functions() {
    return setting instanceof ProofAssumptions smooth
        ? "L-smooth, mu-strongly convex f with mu = %s and L = %s"
            .formatted(text(smooth.mu()), text(smooth.smoothness()))
        : "member of " + new ClassText(((ClassAssumptions) setting).terms(), isInLibrary).name();
  }

  private boolean hasErrors() {
    return setting instanceof ProofAssumptions || setting.relativeError() > 0;
  }

  /** What follows the method's name, to say what w is. */
  public String errors() {
    return hasErrors() ? ", with gradient errors `w`" : "";
  }

  /** One of the file's claims. */
  public String statement(Claim claim) {
    Bound bound = Objects.requireNonNull(file.bounds().get(claim));
    String value = text(bound.value());
    String measure = setting instanceof ProofAssumptions smooth ? smooth.measure().formula : "";
    return switch (claim) {
      case RATE -> premise() + "`|x[k] - x*| <= C * " + value + "^k`" + limit(bound.proof());
      case MEAN_GAP ->
          "if `w` has mean 0 given the past and `E|w|^2 <= s`, then `%s` has a long-run expected time average of at most `%s s`"
              .formatted(measure, value);
      case GAIN ->
          "for any `w`, the sum of `%s` is at most `C + %s sum |w|^2`".formatted(measure, value);
    };
  }

  private String premise() {
    if (setting.relativeError() > 0) {
      return "if `|w| <= " + text(setting.relativeError()) + " |grad f|`, then ";
    }
    return hasErrors() ? "if `w = 0`, then " : "";
  }

  private String limit(Proof proof) {
    if (!setting.method().restsAtMinimizer()) {
      return ", where `x*` is the method's fixed point, at which every oracle is asked at a minimizer";
    }
    return setting instanceof ClassAssumptions onClass
            && ClassChecker.origin(onClass, proof) != Origin.ANY_STATE
        ? ", where `x*` is the run's own limit, on the way to which the gradient tends to 0"
        : "";
  }

  /** The method, with a line for each equation. */
  public List<String> equations() {
    Recurrence method = setting.method();
    if (setting instanceof ProofAssumptions && method.momentum().isPresent()) {
      return equations(method.momentum().get());
    }
    List<String> lines = new ArrayList<>();
    for (int phase = 0; phase < method.period(); phase++) {
      if (method.period() > 1) {
        lines.add(" where k % " + method.period() + " is " + phase + ":");
      }
      lines.addAll(equations(method.steps.get(phase), method.states()));
    }
    if (method.isImplicit()) {
      lines.add(
          "A call whose point reads its own answer is one of prox, and may give any subgradient.");
    }
    return lines;
  }

  private static List<String> equations(Momentum momentum) {
    return List.of(
        "  `y[k] = x[k] + nu (x[k] - x[k-1])`",
        "  `x[k+1] = x[k] + beta (x[k] - x[k-1]) - alpha (grad f(y[k]) + w[k])`",
        "  `alpha = %s`, `beta = %s`, `nu = %s`"
            .formatted(text(momentum.alpha()), text(momentum.beta()), text(momentum.nu())));
  }

  private List<String> equations(Rational[][] step, int states) {
    List<String> names = new ArrayList<>(List.of("x"));
    for (int i = 1; i < step.length; i++) {
      names.add(i < states ? "s" + i : "g" + (i - states + 1));
    }
    List<String> lines = new ArrayList<>();
    for (int i = states; i < names.size(); i++) {
      String term = setting.method().terms() > 1 ? "f" + setting.method().term(i - states) : "f";
      String error = hasErrors() && step[i][i].signum() == 0 ? " + w" : "";
      lines.add(
          "  `%s[k] = grad %s(%s)%s`".formatted(names.get(i), term, sum(step[i], names), error));
    }
    for (int i = 0; i < states; i++) {
      lines.add("  `" + names.get(i) + "[k+1] = " + sum(step[i], names) + "`");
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
