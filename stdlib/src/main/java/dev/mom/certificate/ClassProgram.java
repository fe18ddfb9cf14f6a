package dev.mom.certificate;

import dev.mom.certificate.check.ClassSteps;
import dev.mom.certificate.check.ClassSteps.Fact;
import dev.mom.certificate.check.ClassSteps.MatrixFacts;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.sdp.ConeLayout;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.certificate.solver.CandidateProof;
import dev.mom.certificate.solver.LyapunovProgram;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The conditions on a Lyapunov function V for a class, in doubles. V must fall over the first steps
 * that are given, be positive over the second, and stay below a bound over the third, if there are
 * any. The unknowns are V's matrix, V's weights for function values, and the multipliers.
 */
final class ClassProgram implements LyapunovProgram {
  /** A column that is this close to the span of the earlier ones differs from it by rounding. */
  private static final double DEPENDENT = 1e-12;

  private final List<ClassSteps> conditions;
  private final ProofUnits units;
  private final int memory;
  private final ConeLayout layout;

  /** For each condition and call, the place of the value's slack among the signs, or -1. */
  private final int[][] slackPlaces;

  /** For each condition and call, the size of the fact whose slack stands for the value. */
  private final double[][] slackSizes;

  private final List<double[]> columns = new ArrayList<>();
  private final List<double[]> lyapunov = new ArrayList<>();
  private final int order;
  private final int[] independent;

  ClassProgram(List<ClassSteps> conditions, ProofUnits units, int memory, Budget budget) {
    this.conditions = conditions;
    this.units = units;
    this.memory = memory;
    slackPlaces = new int[conditions.size()][];
    slackSizes = new double[conditions.size()][];
    order = conditions.get(0).arguments(units.basis(), memory, 0).size();
    List<Integer> blocks = new ArrayList<>(conditions.stream().map(ClassSteps::vectors).toList());
    int signs = 0;
    for (int c = 0; c < conditions.size(); c++) {
      signs = placeSlacks(c, signs);
      conditions.get(c).matrices().forEach(matrix -> blocks.add(matrix.size()));
    }
    long signed =
        conditions.stream()
            .flatMap(steps -> steps.facts().stream())
            .filter(ClassProgram::isSigned)
            .count();
    // A bound on V from below has a weight, which must be positive.
    int weights = conditions.size() - 2;
    layout =
        new ConeLayout(
            blocks.stream().mapToInt(size -> size).toArray(), signs + (int) signed + weights);
    addLyapunov();
    addMultipliers(layout.numbersFrom() + signs, budget);
    independent = independent(budget);
  }

  private static boolean isSigned(Fact fact) {
    return !fact.isMatrixEntry() && !fact.source().isEquation();
  }

  /** A slack that nothing reads has the weight 0 in every proof, and needs no sign. */
  private int placeSlacks(int condition, int first) {
    ClassSteps steps = conditions.get(condition);
    slackPlaces[condition] = new int[steps.calls()];
    slackSizes[condition] = new double[steps.calls()];
    List<GramForm> forms = new ArrayList<>(steps.pastValues(memory, 0));
    forms.addAll(steps.pastValues(memory, condition == 0 ? 1 : 0));
    steps.facts().forEach(fact -> forms.add(fact.form()));
    int next = first;
    for (int i = 0; i < steps.calls(); i++) {
      int call = i;
      Fact replacing = steps.replacing().get(call);
      boolean read = forms.stream().anyMatch(form -> form.values().has(call));
      slackPlaces[condition][call] = read ? next++ : -1;
      if (replacing != null) {
        double size = norm(matrix(steps, replacing.form()));
        double weight = Math.abs(replacing.form().values().get(call).rounded());
        slackSizes[condition][call] = Math.max(size, weight * units.answer(call));
      }
    }
    return next;
  }

  private static double norm(double[] vector) {
    return Math.sqrt(ShortVectors.dot(vector, vector));
  }

  private double[] matrix(ClassSteps steps, GramForm form) {
    int size = steps.vectors();
    double[] matrix = new double[size * size];
    for (DotProduct product : form.products()) {
      double half = product.weight().rounded() / 2;
      double[] left = units.rescaled(steps, product.left());
      double[] right = units.rescaled(steps, product.right());
      for (int i = 0; i < size; i++) {
        for (int j = 0; j <= i; j++) {
          matrix[i * size + j] += half * (left[i] * right[j] + left[j] * right[i]);
        }
      }
    }
    return matrix;
  }

  /** A form as a term of one condition. */
  private double[] column(int condition, GramForm form) {
    ClassSteps steps = conditions.get(condition);
    double[] column = new double[layout.length()];
    int size = steps.vectors();
    ConeLayout.pack(matrix(steps, form), size, size, column, layout.from(condition));
    for (int call = 0; call < steps.calls(); call++) {
      if (form.values().has(call)) {
        column[layout.numbersFrom() + slackPlaces[condition][call]] =
            form.values().get(call).rounded() * slackSizes[condition][call];
      }
    }
    return column;
  }

  /** What each of V's unknowns weighs, as a term of one condition. */
  private List<double[]> lyapunovTerms(int condition, int later) {
    ClassSteps steps = conditions.get(condition);
    List<RationalVector> arguments = steps.arguments(units.basis(), memory, later);
    List<GramForm> forms = new ArrayList<>();
    for (int i = 0; i < order; i++) {
      for (int j = 0; j <= i; j++) {
        GramForm product = GramForm.dot(arguments.get(i), arguments.get(j));
        forms.add(i == j ? product : product.plus(product));
      }
    }
    forms.addAll(steps.pastValues(memory, later));
    return forms.stream().map(form -> column(condition, form)).toList();
  }

  private void addLyapunov() {
    lyapunov.addAll(lyapunovTerms(0, 0));
    lyapunov.forEach(term -> columns.add(term.clone()));
    addToLyapunov(-1, lyapunovTerms(0, 1));
    for (int c = 1; c < conditions.size(); c++) {
      addToLyapunov(c == 1 ? 1 : -1, lyapunovTerms(c, 0));
    }
  }

  private void addToLyapunov(double sign, List<double[]> terms) {
    for (int i = 0; i < terms.size(); i++) {
      ShortVectors.add(columns.get(i), sign, terms.get(i));
    }
  }

  /** A multiplier's sign is held on the scale of the form that it weighs. */
  private void addMultipliers(int firstSign, Budget budget) {
    int sign = firstSign;
    int block = conditions.size();
    for (int c = 0; c < conditions.size(); c++) {
      int first = columns.size();
      for (Fact fact : conditions.get(c).facts()) {
        budget.poll();
        double[] column = ShortVectors.times(-1, column(c, fact.form()));
        if (isSigned(fact)) {
          double size = norm(column);
          column[sign++] = size > 0 ? size : 1;
        }
        columns.add(column);
      }
      for (MatrixFacts matrix : conditions.get(c).matrices()) {
        int entry = first + matrix.first();
        double size = norm(columns.get(entry));
        int at = layout.from(block++);
        for (int a = 0; a < matrix.size(); a++) {
          for (int b = 0; b <= a; b++) {
            columns.get(entry++)[at++] = a == b ? size : Math.sqrt(2) * size;
          }
        }
      }
    }
  }

  /**
   * The unknowns to solve for. The others stay 0: an equation of the class can make some V vanish,
   * and an operator has no values for V to weigh. Multipliers come first, so that it is V that
   * loses an unknown, at every rate alike.
   */
  private int[] independent(Budget budget) {
    List<double[]> orthonormal = new ArrayList<>();
    boolean[] kept = new boolean[columns.size()];
    for (int i = columns.size() - 1; i >= 0; i--) {
      budget.poll();
      double[] rest = columns.get(i).clone();
      for (int pass = 0; pass < 2; pass++) {
        orthonormal.forEach(unit -> ShortVectors.add(rest, -ShortVectors.dot(unit, rest), unit));
      }
      kept[i] = norm(rest) > DEPENDENT * norm(columns.get(i));
      if (kept[i]) {
        orthonormal.add(ShortVectors.times(1 / norm(rest), rest));
      }
    }
    return IntStream.range(0, kept.length).filter(i -> kept[i]).toArray();
  }

  @Override
  public ConeLayout layout() {
    return layout;
  }

  @Override
  public double[][] columns(double decay) {
    return Arrays.stream(independent)
        .mapToObj(
            i ->
                i < lyapunov.size()
                    ? ShortVectors.add(columns.get(i).clone(), -decay, lyapunov.get(i))
                    : columns.get(i).clone())
        .toArray(double[][]::new);
  }

  /**
   * The columns for a rate, and two more: for the multiple of |x - x*|^2 that V starts below, and
   * for the one that it stays above.
   */
  double[][] columnsWithBounds(double rate) {
    double[][] all = Arrays.copyOf(columns((1 - rate) * (1 + rate)), independent.length + 2);
    all[all.length - 2] = column(2, conditions.get(2).distanceSquared());
    double[] below = ShortVectors.times(-1, column(1, conditions.get(1).distanceSquared()));
    below[below.length - 1] = norm(below);
    all[all.length - 1] = below;
    return all;
  }

  private double[] all(double[] unknowns) {
    double[] all = new double[columns.size()];
    for (int i = 0; i < independent.length; i++) {
      all[independent[i]] = unknowns[i];
    }
    return all;
  }

  @Override
  public double[] lyapunov(double[] unknowns) {
    return ShortVectors.combination(lyapunov.toArray(new double[0][]), all(unknowns));
  }

  @Override
  public CandidateProof candidate(double level, double weight, double[] unknowns) {
    int decrease = conditions.get(0).facts().size();
    return CandidateProof.of(
        level,
        weight,
        all(unknowns),
        order,
        lyapunov.size() - ConeLayout.packedLength(order),
        decrease,
        columns.size() - lyapunov.size() - decrease);
  }
}
