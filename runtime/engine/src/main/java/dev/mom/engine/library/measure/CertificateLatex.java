package dev.mom.engine.library.measure;

import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.CertificateFile;
import dev.mom.certificate.check.Claim;
import dev.mom.certificate.check.ProofExplanation;
import dev.mom.certificate.check.ProofSummary;
import dev.mom.engine.library.guarantee.FunctionClasses;
import dev.mom.engine.output.Latex;
import dev.mom.engine.value.Context;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A certificate's theorem and proof, for a paper that loads amsthm and has a theorem environment.
 */
final class CertificateLatex {
  private CertificateLatex() {}

  static String of(CertificateFile file, Context context) {
    if (file.bounds().isEmpty()) {
      throw Refusal.ofArgument(
          "value", "this method is not certified, so there is no proof to save");
    }
    ProofSummary summary =
        new ProofSummary(file, members -> FunctionClasses.isInLibrary(members, context));
    List<String> lines = new ArrayList<>();
    lines.add("% Needs \\usepackage{amsthm} and \\newtheorem{theorem}{Theorem}.");
    lines.add("\\begin{theorem}");
    lines.add("Take the method " + Latex.escaped(file.label()) + typeset(summary.errors()) + ":");
    addParagraphs(summary.equations(), lines);
    lines.add(
        "On every "
            + Latex.escaped(summary.functions())
            + ", in any dimension and from any start:");
    lines.add("\\begin{enumerate}");
    file.bounds()
        .keySet()
        .forEach(claim -> lines.add("\\item " + typeset(summary.statement(claim)) + "."));
    lines.add("\\end{enumerate}");
    lines.add("Each $C$ depends on the start.");
    lines.add("\\end{theorem}");
    lines.add("\\begin{proof}");
    int item = 0;
    for (Map.Entry<Claim, Bound> bound : file.bounds().entrySet()) {
      lines.add("\\emph{Part " + ++item + ".}");
      addParagraphs(
          ProofExplanation.of(file.setting(), bound.getKey(), bound.getValue().proof(), context),
          lines);
    }
    lines.add(
        "The signs were checked in exact arithmetic. A coefficient of the method or the class may be rounded here.");
    lines.add("\\end{proof}");
    return String.join("\n", lines) + "\n";
  }

  private static void addParagraphs(List<String> paragraphs, List<String> lines) {
    lines.add("\\begin{flushleft}");
    paragraphs.forEach(paragraph -> lines.add(typeset(paragraph.strip()) + "\\par"));
    lines.add("\\end{flushleft}");
  }

  /** Takes a sentence whose formulas are between backquotes. */
  private static String typeset(String sentence) {
    StringBuilder text = new StringBuilder();
    String[] parts = sentence.split("`", -1);
    for (int i = 0; i < parts.length; i++) {
      text.append(i % 2 == 0 ? Latex.escaped(parts[i]) : Latex.formula(withSteps(parts[i])));
    }
    return text.toString();
  }

  /** The step is the subscript, so the number in a name such as g1[k] goes above. */
  private static String withSteps(String formula) {
    return formula
        .replaceAll("\\b([a-z])([0-9]+)\\[", "$1^{($2)}[")
        .replaceAll("\\[(k[-+]1)]", "_{$1}")
        .replaceAll("\\b(alpha|beta|nu|mu|sum)\\b", "\\\\$1")
        .replaceAll("\\b([0-9.]+E-?[0-9]+)\\^", "($1)^")
        .replace(" * ", " \\cdot ");
  }
}
