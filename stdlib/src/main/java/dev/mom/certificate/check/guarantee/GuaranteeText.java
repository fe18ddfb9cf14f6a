package dev.mom.certificate.check.guarantee;

import static dev.mom.certificate.check.ClassText.combination;
import static dev.mom.certificate.check.ClassText.form;
import static dev.mom.certificate.check.ClassText.text;

import dev.mom.certificate.check.ClassText;
import dev.mom.certificate.check.FormSection;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.RationalVector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A claim in words and plain formulas. Coefficients are shown to six digits. */
public final class GuaranteeText {
  /** A summary spells out this many of the method's equations. */
  private static final int EQUATIONS_SHOWN = 6;

  private final GuaranteeClaim claim;
  private final OraclePath path;
  private final ClassText classes;

  public GuaranteeText(GuaranteeClaim claim, Predicate<FunctionClass> isInLibrary) {
    this.claim = claim;
    this.path = claim.path();
    this.classes = new ClassText(path.terms(), isInLibrary);
  }

  String summary(String label, double bound) {
    List<String> lines = new ArrayList<>(List.of("Verified in exact arithmetic.", ""));
    lines.add(
        "The method, which the file labels \"" + label + "\", takes " + claim.steps() + " steps:");
    List<String> equations = equations();
    equations.stream().limit(EQUATIONS_SHOWN).forEach(equation -> lines.add("  " + equation));
    if (equations.size() > EQUATIONS_SHOWN) {
      lines.add(
          "  and "
              + (equations.size() - EQUATIONS_SHOWN)
              + " more equations, which the file holds");
    }
    lines.add("");
    lines.add("On every member of " + className() + ", in any dimension:");
    lines.add("  if " + premise() + ",");
    lines.add("  then " + measure() + " <= " + bound);
    lines.addAll(classes.definitions());
    return String.join("\n", lines);
  }

  public String className() {
    return classes.name();
  }

  /** The method: where each answer is taken, and each iterate. */
  public List<String> equations() {
    List<String> equations = new ArrayList<>();
    int next = path.hidden();
    for (int run = 0; run < claim.runs().size(); run++) {
      for (int k = 1; k <= claim.steps(); k++) {
        RationalVector x = claim.runs().get(run).get(k);
        for (; next < x.length(); next++) {
          addAnswer(next, equations);
        }
        equations.add(iterate(run, k) + " = " + combination(x, this::vector));
      }
    }
    for (; next < path.size(); next++) {
      addAnswer(next, equations);
    }
    return equations;
  }

  private void addAnswer(int index, List<String> equations) {
    FreeVector call = path.get(index);
    if (call.origin() == OraclePath.Origin.ANSWER) {
      String point =
          iterateAt(call.point()).orElseGet(() -> combination(call.point(), this::vector));
      equations.add(vector(index) + " = grad " + function(call.term()) + "(" + point + ")");
    }
  }

  private String function(int term) {
    return path.terms().size() == 1 ? "f" : "f" + term;
  }

  private static String iterate(int run, int k) {
    return (run == 0 ? "x[" : "x'[") + k + "]";
  }

  private Optional<String> iterateAt(RationalVector point) {
    for (int run = 0; run < claim.runs().size(); run++) {
      for (int k = 0; k <= claim.steps(); k++) {
        if (claim.runs().get(run).get(k).is(point)) {
          return Optional.of(iterate(run, k));
        }
      }
    }
    return point.is(OraclePath.MINIMIZER) ? Optional.of("x*") : Optional.empty();
  }

  /** The point of an answer: an iterate if it is one, and else y with the answer's number. */
  public String point(int answer) {
    return answer == OraclePath.NONE
        ? ""
        : iterateAt(path.get(answer).point()).orElse("y" + ordinal(answer));
  }

  /** How many vectors of the same origin come before this one. */
  private long ordinal(int index) {
    return IntStream.range(path.hidden(), index)
        .filter(i -> path.get(i).origin() == path.get(index).origin())
        .count();
  }

  private String vector(int index) {
    return switch (path.get(index).origin()) {
      case MINIMIZER -> "x*";
      case START -> iterateAt(RationalVector.unit(index)).orElse("s" + ordinal(index));
      case OFFSET -> "d" + ordinal(index);
      case ERROR -> "w" + ordinal(index - 1);
      case ANSWER -> index < path.hidden() ? "grad " + value(index) : "g" + ordinal(index);
    };
  }

  private String value(int index) {
    return function(path.get(index).term()) + "(" + point(index) + ")";
  }

  /** What is given, with the bound on any errors. */
  public String premise() {
    String given =
        formulas(claim.given(), 0).stream()
                .map(each -> each + " <= 1")
                .collect(Collectors.joining(" and "))
            + assumedFinite();
    return path.relativeError() == 0
        ? given
        : given + " and each |w| <= " + text(BigDecimal.valueOf(path.relativeError())) + " |g|";
  }

  /** A set has a subgradient only at its own points, so asking for one assumes that much. */
  private String assumedFinite() {
    return IntStream.range(path.hidden(), path.size())
        .filter(
            i -> path.get(i).origin() == OraclePath.Origin.ANSWER && !path.get(i).point().has(i))
        .filter(i -> !path.terms().get(path.get(i).term()).finite())
        .mapToObj(i -> " and " + value(i) + " < inf")
        .collect(Collectors.joining());
  }

  public String measure() {
    List<String> formulas = formulas(claim.of(), claim.steps());
    return formulas.size() == 1 ? formulas.get(0) : "min(" + String.join(", ", formulas) + ")";
  }

  private List<String> formulas(PathMeasure measure, int k) {
    if (measure.name().equals(PathMeasure.CUSTOM)) {
      return measure.forms().stream().map(form -> form(form, this::value, this::vector)).toList();
    }
    boolean isBest = measure.name().startsWith(PathMeasure.BEST);
    String x = isBest ? "x[k]" : iterate(0, k);
    String formula =
        measure.name().equals(PathMeasure.DISTANCE)
            ? "|" + x + " - " + (claim.runs().size() > 1 ? iterate(1, k) : "x*") + "|^2"
            : measure.name().endsWith(PathMeasure.GAP)
                ? "f(" + x + ") - f*"
                : "|grad f(" + x + ")|^2";
    return List.of(isBest ? "min(" + formula + ", k = 0.." + k + ")" : formula);
  }

  /** A short name for a premise's inequality. */
  public String inequality(Premise premise) {
    if (premise.source() != Premise.Source.CLASS) {
      boolean isOneOfMany =
          (premise.source() == Premise.Source.OF ? claim.of() : claim.given()).forms().size() > 1;
      return FormSection.key(premise.source()) + (isOneOfMany ? " " + premise.index() : "");
    }
    return inequality(path.get(premise.a()).term(), premise.index());
  }

  public String inequality(int term, int index) {
    FunctionClass members = path.terms().get(term);
    return (path.terms().size() > 1 ? function(term) + " " : "")
        + members.name()
        + (members.inequalities().size() > 1 ? " " + index : "");
  }
}
