package dev.mom.engine.output;

import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Values as a LaTeX {@code tabular} that needs no package. */
public final class Latex {
  /** The Greek letters that LaTeX has commands for, as pdfLaTeX refuses them in text. */
  private static final String GREEK = "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ";

  private static final List<String> GREEK_COMMANDS =
      List.of(
          ("alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho"
                  + " varsigma sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi"
                  + " Pi Sigma Upsilon Phi Psi Omega")
              .split(" "));

  private Latex() {}

  static void write(Object value, Writer writer, Context context) throws IOException {
    Optional<String> own =
        value instanceof ObjectValue<?> object ? object.latex(context) : Optional.empty();
    if (own.isPresent()) {
      writer.write(own.get());
      return;
    }
    Rows rows = Rows.forReading(value, context);
    writer.write("\\begin{tabular}{");
    for (boolean numeric : rows.numeric(context)) {
      writer.write(numeric ? 'r' : 'l');
    }
    writer.write("}\n\\hline\n");
    line(writer, rows.header(), context);
    writer.write("\\hline\n");
    for (int i = 0; i < rows.count(); i++) {
      context.poll();
      line(writer, rows.row().apply(i), context);
    }
    writer.write("\\hline\n\\end{tabular}\n");
  }

  private static void line(Writer writer, List<?> cells, Context context) throws IOException {
    List<String> texts =
        cells.stream()
            .map(
                cell -> cell instanceof Double x ? number(x) : escaped(Display.cell(cell, context)))
            .toList();
    writer.write(String.join(" & ", texts) + " \\\\\n");
  }

  private static String number(double x) {
    String text = Wording.number(x);
    if (Double.isNaN(x)) {
      return text;
    }
    String math = text.contains("e") ? text.replace("e", " \\times 10^{") + "}" : text;
    return "$" + math.replace("inf", "\\infty") + "$";
  }

  /** A plain formula of Mom's own, such as {@code |x[0] - x*|^2 <= 1}, in math mode. */
  public static String formula(String plain) {
    return "$"
        + plain
            .replaceAll("([0-9.]+)E\\+?(-?[0-9]+)", "$1 \\\\cdot 10^{$2}")
            .replaceAll("\\[(\\w+)]", "_{$1}")
            .replaceAll("\\b([a-z])([0-9]+)", "$1_{$2}")
            .replace("*", "_*")
            .replace("|", "\\|")
            .replace("<=", "\\le")
            .replace(">=", "\\ge")
            .replace("grad ", "\\nabla ")
            .replace("dot(", "\\mathrm{dot}(")
            .replace("min(", "\\min(")
            .replaceAll(" (and each|and) ", "\\$ $1 \\$")
        + "$";
  }

  /** Text that LaTeX prints as it is. */
  public static String escaped(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int greek = GREEK.indexOf(c);
      out.append(
          switch (c) {
            case '&', '%', '$', '#', '_', '{', '}' -> "\\" + c;
            case '\\' -> "\\textbackslash{}";
            case '^' -> "\\textasciicircum{}";
            case '~' -> "\\textasciitilde{}";
            case '<' -> "\\textless{}";
            case '>' -> "\\textgreater{}";
            case '|' -> "\\textbar{}";
            case '`' -> "\\textasciigrave{}";
            // The `\\` that ends the row above would take these as its options.
            case '[', '*' -> "{" + c + "}";
            case '-' -> text.startsWith("-", i + 1) ? "-{}" : "-";
            default -> greek < 0 ? String.valueOf(c) : "$\\" + GREEK_COMMANDS.get(greek) + "$";
          });
    }
    return out.toString();
  }
}
