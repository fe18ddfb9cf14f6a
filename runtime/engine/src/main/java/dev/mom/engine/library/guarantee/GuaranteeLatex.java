package dev.mom.engine.library.guarantee;

import dev.mom.certificate.check.ClassText;
import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.GuaranteeFile;
import dev.mom.certificate.check.guarantee.GuaranteeText;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.Rational;
import dev.mom.engine.output.Latex;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A guarantee's theorem and proof, for a paper that loads amsthm and has a theorem environment. */
final class GuaranteeLatex {
  private GuaranteeLatex() {}

  static String of(GuaranteeFile file, GuaranteeText text) {
    List<String> lines = new ArrayList<>();
    lines.add("% Needs \\usepackage{amsthm} and \\newtheorem{theorem}{Theorem}.");
    lines.add("\\begin{theorem}");
    lines.add(
        "Let $f$ be in the class "
            + Latex.escaped(text.className())
            + ", in any dimension, with minimizer $x_*$.");
    lines.add("Take " + file.claim().steps() + " steps of " + Latex.escaped(file.label()) + ":");
    lines.add("\\begin{flushleft}");
    text.equations().forEach(equation -> lines.add(Latex.formula(equation) + "\\par"));
    lines.add("\\end{flushleft}");
    lines.add(
        "If "
            + Latex.formula(text.premise()).replace("< inf", "< \\infty")
            + ", then "
            + Latex.formula(text.measure() + " <= " + file.bound())
            + ".");
    lines.add("\\end{theorem}");
    lines.add("\\begin{proof}");
    lines.add("The class has these conditions, where $g$ is the gradient.");
    addConditions(file.claim(), text, lines);
    lines.add(
        "Add the inequalities below, each times its multiplier. \\emph{Given} is the premise, and \\emph{of} brings in the measure.");
    lines.add("\\begin{flushleft}");
    file.proof()
        .multipliers()
        .forEach((premise, multiplier) -> lines.add(row(premise, multiplier, text)));
    lines.add("\\end{flushleft}");
    lines.add(
        "The function values cancel. What remains is the bound, less the measure, less a positive semidefinite quadratic form.");
    lines.add(
        "Numbers are rounded here. The identity and the form's sign were checked in exact arithmetic.");
    lines.add("\\end{proof}");
    return String.join("\n", lines) + "\n";
  }

  private static void addConditions(GuaranteeClaim claim, GuaranteeText text, List<String> lines) {
    lines.add("\\begin{flushleft}");
    for (int term = 0; term < claim.path().terms().size(); term++) {
      List<ClassInequality> conditions = claim.path().terms().get(term).inequalities();
      for (int i = 0; i < conditions.size(); i++) {
        lines.add(
            "\\emph{%s}, %s: %s\\par"
                .formatted(
                    Latex.escaped(text.inequality(term, i)),
                    ClassText.scope(conditions.get(i)),
                    Latex.formula(ClassText.condition(conditions.get(i)))));
      }
    }
    lines.add("\\end{flushleft}");
  }

  private static String row(Premise premise, Rational multiplier, GuaranteeText text) {
    String points =
        Stream.of(premise.a(), premise.b())
            .map(text::point)
            .filter(point -> !point.isEmpty())
            .collect(Collectors.joining(", "));
    return "\\emph{%s}%s: %s\\par"
        .formatted(
            Latex.escaped(text.inequality(premise)),
            points.isEmpty() ? "" : " at " + Latex.formula(points),
            Latex.formula(Double.toString(multiplier.rounded())));
  }
}
