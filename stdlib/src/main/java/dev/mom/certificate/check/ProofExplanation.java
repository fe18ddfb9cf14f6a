package dev.mom.certificate.check;

import dev.mom.certificate.check.ClassSteps.Fact;
import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.exact.ClassInequality;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * A proof of a certificate in sentences, with formulas between backquotes. Its numbers are given in
 * full, as the proof's margin is thinner than any rounding. It holds no text from a user.
 */
public final class ProofExplanation {
  private final Assumptions setting;
  private final Claim claim;
  private final Proof proof;
  private final List<String> lines = new ArrayList<>();

  private ProofExplanation(Assumptions setting, Claim claim, Proof proof) {
    this.setting = setting;
    this.claim = claim;
    this.proof = proof;
  }

  /** One paragraph for each item. */
  public static List<String> of(Assumptions setting, Claim claim, Proof proof, Budget budget) {
    ProofExplanation text = new ProofExplanation(setting, claim, proof);
    text.lines.add(
        "Move `x*` to 0, and the minimum too. Take %d %s in a row, and call the points of their oracle calls `y0, y1` and so on."
            .formatted(proof.memory() + 1, setting.method().period() > 1 ? "periods" : "steps"));
    if (setting instanceof ClassAssumptions onClass) {
      text.explain(onClass, ClassChecker.of(onClass, proof, budget));
    } else {
      text.explain((ProofAssumptions) setting);
    }
    text.lines.add(text.conclusion());
    return text.lines;
  }

  private void explain(ProofAssumptions smooth) {
    boolean relative = claim == Claim.RATE && smooth.relativeError() > 0;
    lines.add(
        "Write `f(y) = mu |y|^2 / 2 + (L - mu) h(y)`. Then `h` is convex and 1-smooth. With `u` its gradient,"
            + " `I(a, b) = h(a) - h(b) - dot(u(b), a - b) - |u(a) - u(b)|^2 / 2 >= 0` at all points.");
    if (relative) {
      lines.add(
          "For each error, `E(a) = ("
              + smooth.relativeError()
              + "^2 |grad f(a)|^2 - |w|^2) / L^2 >= 0`.");
    }
    addLyapunov(
        "the oldest state",
        "`u` at each past point"
            + (relative || claim != Claim.RATE ? "; then each past `w / L`" : ""),
        "h");
    ProofSteps steps = new ProofSteps(smooth, proof.memory() + 1, 0, claim != Claim.RATE);
    List<String> points = new ArrayList<>();
    while (points.size() < steps.positions.size() - 1) {
      points.add(points.size() < steps.errors.size() ? "y" + points.size() : "x");
    }
    points.add("x*");
    List<String> facts = new ArrayList<>();
    for (String a : points) {
      points.stream().filter(b -> !b.equals(a)).forEach(b -> facts.add("I(" + a + ", " + b + ")"));
    }
    for (int call = 0; relative && call < steps.errors.size(); call++) {
      facts.add("E(y" + call + ")");
    }
    addSums(facts, facts, "plus values of `h` with weights that are not negative");
  }

  private void explain(ClassAssumptions onClass, ClassChecker checker) {
    if (onClass.terms().size() > 1) {
      lines.add(
          "Take each term's tangent at `x*` off that term, and measure each state from rest. The method's equations stay the same.");
    }
    List<ClassInequality> sources = new ArrayList<>();
    List<String> falling = names(checker.falling.facts(), sources);
    List<String> positive = names(checker.positive.facts(), sources);
    Map<Integer, Fact> byCall = new TreeMap<>(checker.falling.replacing());
    List<String> replacing = names(List.copyOf(byCall.values()), sources);
    lines.add("The class gives these conditions, where `g` is the answer of the term's oracle.");
    for (int i = 0; i < sources.size(); i++) {
      ClassInequality each = sources.get(i);
      lines.add(
          each.equals(ClassSteps.ERROR_BOUND)
              ? "`I[%d]`, for each error: `%s^2 |g(a)|^2 - |w|^2 >= 0`."
                  .formatted(i, onClass.relativeError())
              : "`I[%d]`, %s: `%s`."
                  .formatted(i, ClassText.scope(each), ClassText.condition(each)));
    }
    boolean readsX = ClassChecker.origin(onClass, proof) == Origin.ANY_STATE;
    addLyapunov(
        "the oldest state, with each entry after `x` measured from its rest at that `x`"
            + (readsX ? "" : ", and `x` left out"),
        "each past answer" + (onClass.relativeError() > 0 ? " with its error" : ""),
        "f");
    if (!checker.falling.matrices().isEmpty()) {
      lines.add(
          "A matrix's condition at two different points stands for its sum over both orders. Its multipliers make a positive definite matrix.");
    }
    addSums(
        falling,
        positive,
        replacing.isEmpty()
            ? ""
            : "plus multiples of `" + String.join("`, `", replacing) + "` that are not negative");
  }

  /** Adds each inequality that is new to the sources, and names a fact by its place there. */
  private static List<String> names(List<Fact> facts, List<ClassInequality> sources) {
    List<String> names = new ArrayList<>();
    for (Fact fact : facts) {
      if (!sources.contains(fact.source())) {
        sources.add(fact.source());
      }
      String second = fact.source().scope().points == 1 ? "" : ", " + point(fact.b());
      names.add("I[%d](%s%s)".formatted(sources.indexOf(fact.source()), point(fact.a()), second));
    }
    return names;
  }

  private static String point(int call) {
    return call == ClassSteps.MINIMIZER ? "x*" : "y" + call;
  }

  private void addLyapunov(String state, String past, String function) {
    List<String> parts = new ArrayList<>();
    if (proof.basis().length > 0) {
      parts.add("`B` times " + state);
    }
    if (proof.memory() > 0) {
      parts.add(past);
    }
    StringBuilder values = new StringBuilder();
    for (int i = 0; i < proof.values().length; i++) {
      append(values, proof.values()[i], function + "(y" + i + ")");
    }
    lines.add(
        "Let `z` hold %s. Let `V = dot(z, P z)%s`, and let `V'` be the same one %s later. Here"
            .formatted(
                String.join("; then ", parts),
                values,
                setting.method().period() > 1 ? "period" : "step"));
    if (proof.basis().length > 0) {
      addMatrix("B", proof.basis(), false);
    }
    addMatrix("P", proof.matrix(), true);
  }

  private void addMatrix(String name, double[][] matrix, boolean symmetric) {
    StringJoiner entries = new StringJoiner(", ", "", symmetric ? ", and `P` is symmetric." : ",");
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < (symmetric ? i + 1 : matrix.length); j++) {
        entries.add("`%s_{%d,%d} = %s`".formatted(name, i + 1, j + 1, matrix[i][j]));
      }
    }
    lines.add(entries.toString());
  }

  private void addSums(List<String> falling, List<String> positive, String values) {
    lines.add(
        "Each of these two sums is a positive definite quadratic form"
            + (values.isEmpty() ? "" : ", " + values)
            + ":");
    lines.add("`" + lessFacts(firstExpression(), falling, proof.decrease()) + "`,");
    lines.add(
        "`"
            + lessFacts("V", positive, proof.positive())
            + "`"
            + (claim == Claim.GAIN ? ", with the present `w` at 0." : "."));
  }

  private static String lessFacts(String expression, List<String> facts, double[] multipliers) {
    StringBuilder sum = new StringBuilder(expression);
    for (int i = 0; i < multipliers.length; i++) {
      append(sum, -multipliers[i], facts.get(i));
    }
    return sum.toString();
  }

  private static void append(StringBuilder sum, double weight, String term) {
    if (weight != 0) {
      sum.append(weight < 0 ? " - " : " + ").append(Math.abs(weight)).append(' ').append(term);
    }
  }

  private String firstExpression() {
    if (claim == Claim.RATE) {
      return "(" + proof.level() + ")^2 V - V'";
    }
    String measure =
        switch (((ProofAssumptions) setting).measure()) {
          case GAP -> "f(x) / L";
          case DISTANCE_SQUARED -> "|x|^2";
          case GRADIENT_SQUARED -> "|grad f(x) / L|^2";
        };
    return "V - V' - "
        + proof.weight()
        + " "
        + measure
        + (claim == Claim.GAIN ? " + " + proof.level() + " |w / L|^2" : "");
  }

  private String conclusion() {
    return switch (claim) {
      case RATE ->
          "So `V` is not negative, and falls geometrically. As the first form is definite, a multiple of `V` bounds the square of every vector in it, which gives the rate.";
      case MEAN_GAP ->
          "Here `x` is that of the last step, whose `w` is taken as 0. An error of mean 0 adds `E|w / L|^2` times the last diagonal entry of `P` to the mean of `V'`."
              + " Sum the first inequality over the steps, and use that `V` is not negative.";
      case GAIN ->
          "Here `x` and `w` are those of the last step. Sum the first inequality over the steps, and use that `V` is not negative.";
    };
  }
}
