package dev.mom.certificate.check;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A sum of classes in words and plain formulas. Coefficients are shown to six digits. */
public record ClassText(List<FunctionClass> terms, Predicate<FunctionClass> isInLibrary) {
  private static final MathContext SHOWN = new MathContext(6);

  public String name() {
    return terms.stream().map(this::name).collect(Collectors.joining(" + "));
  }

  private String name(FunctionClass members) {
    if (!isInLibrary.test(members)) {
      return "\"" + members.name() + "\"";
    }
    return members.parameters().entrySet().stream()
        .map(
            each ->
                each.getKey()
                    + ": "
                    + (each.getValue().isInfinite()
                        ? "inf"
                        : text(BigDecimal.valueOf(each.getValue()))))
        .collect(Collectors.joining(", ", members.name() + "(", ")"));
  }

  /** Lines that spell out each term that is not the library's. */
  public List<String> definitions() {
    List<String> lines = new ArrayList<>();
    for (FunctionClass members : terms) {
      if (!isInLibrary.test(members)) {
        lines.add("");
        lines.add("\"" + members.name() + "\" is the class of all that meet these conditions:");
        members
            .inequalities()
            .forEach(each -> lines.add("  " + scope(each) + ": " + condition(each)));
      }
    }
    return lines;
  }

  public static String scope(ClassInequality inequality) {
    return switch (inequality.scope()) {
      case POINTS -> "at every point a";
      case PAIRS -> "at all points a and b";
      case MINIMIZER -> "at every point a, with b the minimizer";
      case MATRIX -> "for every point c, as a matrix over points a and b";
    };
  }

  public static String condition(ClassInequality inequality) {
    return form(
            inequality.form(),
            i -> "f(" + (char) ('a' + i) + ")",
            i -> (i % 2 == 0 ? "%c" : "g(%c)").formatted('a' + i / 2))
        + (inequality.isEquation() ? " = 0" : " >= 0");
  }

  public static String form(GramForm form, IntFunction<String> value, IntFunction<String> vector) {
    StringBuilder sum = new StringBuilder();
    append(sum, form.constant(), "");
    for (int i = 0; i < form.values().length(); i++) {
      append(sum, form.values().get(i), form.values().has(i) ? value.apply(i) : "");
    }
    for (DotProduct product : form.products()) {
      String left = combination(product.left(), vector);
      append(
          sum,
          product.weight(),
          product.left().is(product.right())
              ? "|" + left + "|^2"
              : "dot(" + left + ", " + combination(product.right(), vector) + ")");
    }
    return sum.isEmpty() ? "0" : sum.toString();
  }

  public static String combination(RationalVector weights, IntFunction<String> name) {
    StringBuilder sum = new StringBuilder();
    for (int i = 0; i < weights.length(); i++) {
      append(sum, weights.get(i), weights.has(i) ? name.apply(i) : "");
    }
    return sum.isEmpty() ? "0" : sum.toString();
  }

  private static void append(StringBuilder sum, Rational weight, String term) {
    if (weight.signum() != 0) {
      double size = Math.abs(weight.rounded());
      String number = Double.isFinite(size) ? text(new BigDecimal(size, SHOWN)) : "inf";
      sum.append(
          weight.signum() < 0 ? (sum.isEmpty() ? "-" : " - ") : (sum.isEmpty() ? "" : " + "));
      sum.append(term.isEmpty() ? number : size == 1 ? term : number + " " + term);
    }
  }

  public static String text(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    return Math.abs(bare.scale()) < SHOWN.getPrecision() ? bare.toPlainString() : bare.toString();
  }
}
