package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.check.guarantee.Premise.Source;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The premises that a proof can use, and the linear equations that its multipliers must meet.
 *
 * <p>The exact check needs a margin. But where a worst case can grow without limit along a vector,
 * no proof has one, and that vector's row must vanish. This finds such vectors from the signs of
 * exact coefficients, with the premises whose multipliers must then be 0.
 */
final class ReducedPremises {
  /**
   * A premise, its form, and its coefficient in each equation. Equation 0 is the measure's, whose
   * coefficients must add up to -1. The others' must add up to 0.
   */
  record Row(Premise premise, boolean signed, GramForm form, Map<Integer, Rational> equations) {}

  final GuaranteeClaim claim;
  final List<Row> rows = new ArrayList<>();

  /** The vectors whose rows vanish. */
  final BitSet vanishing = new BitSet();

  private final int size;

  /**
   * The sets of premises to search. Two runs need only those between twins, unless a matrix ties
   * all steps together. Then the twins' still give a proof, and all of them give the worst case.
   */
  static List<ReducedPremises> of(GuaranteeClaim claim, Budget budget) {
    ReducedPremises usual = new ReducedPremises(claim, true, budget);
    return usual.comparesOnlyTwins()
            && claim.premises().stream().anyMatch(each -> claim.hasScope(each, Scope.MATRIX))
        ? List.of(new ReducedPremises(claim, false, budget), usual)
        : List.of(usual);
  }

  private ReducedPremises(GuaranteeClaim claim, boolean prefersTwins, Budget budget) {
    this.claim = claim;
    size = claim.path().size();
    boolean onlyTwins = prefersTwins && comparesOnlyTwins();
    for (Premise premise : claim.premises()) {
      budget.poll();
      if (!onlyTwins || premise.source() != Source.CLASS || joinsTwins(premise)) {
        budget.reserve(16L * size);
        rows.add(row(premise));
      }
    }
    int before;
    do {
      before = rows.size() - vanishing.cardinality();
      for (int i = vanishing.nextClearBit(0); i < size; i = vanishing.nextClearBit(i + 1)) {
        budget.poll();
        vanishIfForced(i);
      }
      dropOneSided();
    } while (rows.size() - vanishing.cardinality() < before);
  }

  /** The equation for a function value. */
  int equationOfValue(int value) {
    return size - value;
  }

  /** The equation for an entry in a row that vanishes. */
  int equationOfEntry(int i, int j) {
    return 1 + size + Math.max(i, j) * size + Math.min(i, j);
  }

  int equations() {
    return 1 + size + size * size;
  }

  /** Whether the signs alone show that no proof exists. */
  boolean isUnbounded() {
    return rows.stream().noneMatch(row -> row.premise.source() == Source.OF);
  }

  private Row row(Premise premise) {
    GramForm form = claim.form(premise);
    Map<Integer, Rational> equations = new TreeMap<>();
    for (int value = 0; value < form.values().length(); value++) {
      if (form.values().has(value)) {
        equations.put(equationOfValue(value), form.values().get(value));
      }
    }
    return new Row(premise, claim.isSigned(premise), form, equations);
  }

  /**
   * Whether the measures read only differences between two runs. Both runs can then follow one path
   * of any size, which leaves room in every inequality between different steps.
   */
  private boolean comparesOnlyTwins() {
    OraclePath path = claim.path();
    return claim.runs().size() > 1
        && Stream.concat(claim.of().forms().stream(), claim.given().forms().stream())
            .map(form -> form.at(claim.basis()))
            .allMatch(
                form ->
                    form.values().isZero()
                        && IntStream.range(0, size)
                            .allMatch(
                                i -> path.get(i).twin() != OraclePath.NONE || form.row(i).isZero()))
        && path.terms().stream().allMatch(ReducedPremises::hasPathsOfAnySize);
  }

  private static boolean hasPathsOfAnySize(FunctionClass members) {
    return members.inequalities().stream().allMatch(each -> each.form().constant().signum() == 0);
  }

  private boolean joinsTwins(Premise premise) {
    return claim.hasScope(premise, Scope.PAIRS)
        && claim.path().get(Math.max(premise.a(), premise.b())).twin()
            == Math.min(premise.a(), premise.b());
  }

  /** A vector's square has a positive weight in the remainder only if some premise subtracts it. */
  private void vanishIfForced(int i) {
    for (Row row : rows) {
      int sign = row.form.diagonal(i).signum();
      if (sign < 0 || (sign > 0 && !row.signed)) {
        return;
      }
    }
    vanishing.set(i);
    for (Row row : rows) {
      RationalVector entries = row.form.row(i);
      for (int j = 0; j < entries.length(); j++) {
        if (entries.has(j)) {
          row.equations.put(equationOfEntry(i, j), entries.get(j));
        }
      }
    }
  }

  /** Terms of one sign add up to 0 only if each is 0. */
  private void dropOneSided() {
    BitSet rising = new BitSet();
    BitSet falling = new BitSet();
    rising.set(0);
    for (Row row : rows) {
      row.equations.forEach(
          (equation, coefficient) -> {
            (coefficient.signum() > 0 ? rising : falling).set(equation);
            if (!row.signed) {
              (coefficient.signum() > 0 ? falling : rising).set(equation);
            }
          });
    }
    rising.xor(falling);
    if (!rising.isEmpty()) {
      rows.removeIf(row -> row.equations.keySet().stream().anyMatch(rising::get));
    }
  }
}
