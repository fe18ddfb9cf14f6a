package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.check.guarantee.Premise.Source;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.guarantee.ReducedPremises.Row;
import dev.mom.certificate.sdp.Iterate;
import dev.mom.certificate.sdp.SparseProgram;
import dev.mom.certificate.sdp.SparseProgram.Product;
import dev.mom.certificate.sdp.SparseProgram.Unknown;
import dev.mom.certificate.sdp.SparseVector;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The search for a proof as a semidefinite program in doubles. Its unknowns are the multipliers,
 * and its dual is the worst case.
 */
final class ScaledProgram {
  /** An equation depends on earlier ones if it adds less than this share of its squared length. */
  private static final double DEPENDENT = 1e-12;

  final ReducedPremises premises;
  final ProgramUnits units;

  /** One for each of the premises' rows. */
  final List<Unknown> unknowns = new ArrayList<>();

  private final OraclePath path;
  private final double[] rowUnits;

  /** The place of each equation in the program, or -1. */
  private final int[] equationPlaces;

  private final double[] equationUnits;
  private final List<Integer> blocks = new ArrayList<>();
  private final Map<List<Integer>, Integer> matrixBlocks = new HashMap<>();
  private final List<Double> targets = new ArrayList<>();

  ScaledProgram(ReducedPremises premises, ProgramUnits units, Budget budget) {
    this.premises = premises;
    this.units = units;
    path = premises.claim.path();
    int size = path.size();
    blocks.add(units.dimension());
    equationUnits = new double[premises.equations()];
    for (int i = 0; i <= size; i++) {
      equationUnits[premises.equationOfValue(i)] = units.values[i];
      for (int j = 0; i < size && j <= i; j++) {
        equationUnits[premises.equationOfEntry(i, j)] = units.vectors[i] * units.vectors[j];
      }
    }
    rowUnits = premises.rows.stream().mapToDouble(row -> units.magnitude(row.form())).toArray();
    equationPlaces = new int[premises.equations()];
    placeEquations(budget);
    for (int k = 0; k < rowUnits.length; k++) {
      budget.poll();
      unknowns.add(unknown(premises.rows.get(k), rowUnits[k]));
    }
  }

  /** Leaves out each equation that follows from earlier ones, so that its price stays 0. */
  private void placeEquations(Budget budget) {
    BitSet used = new BitSet();
    premises.rows.forEach(row -> row.equations().keySet().forEach(used::set));
    int[] equations = used.stream().toArray();
    Arrays.fill(equationPlaces, -1);
    for (int i = 0; i < equations.length; i++) {
      equationPlaces[equations[i]] = i;
    }
    budget.reserve((long) Double.BYTES * equations.length * equations.length);
    List<SparseVector> columns = new ArrayList<>();
    for (int k = 0; k < rowUnits.length; k++) {
      columns.add(column(premises.rows.get(k), rowUnits[k]));
    }
    BitSet independent = SparseVector.independentRows(columns, equations.length, DEPENDENT, budget);
    for (int i = 0; i < equations.length; i++) {
      equationPlaces[equations[i]] = independent.get(i) ? targets.size() : -1;
      if (independent.get(i)) {
        targets.add(equations[i] == 0 ? -1.0 : 0.0);
      }
    }
  }

  private SparseVector column(Row row, double unit) {
    int[] indices = new int[row.equations().size()];
    double[] entries = new double[indices.length];
    int count = 0;
    for (Map.Entry<Integer, Rational> entry : row.equations().entrySet()) {
      if (equationPlaces[entry.getKey()] >= 0) {
        indices[count] = equationPlaces[entry.getKey()];
        entries[count++] = entry.getValue().rounded() * equationUnits[entry.getKey()] / unit;
      }
    }
    return new SparseVector(Arrays.copyOf(indices, count), Arrays.copyOf(entries, count));
  }

  private Unknown unknown(Row row, double unit) {
    IdentityHashMap<RationalVector, SparseVector> shared = new IdentityHashMap<>(4);
    List<Product> products = new ArrayList<>();
    for (DotProduct product : row.form().products()) {
      SparseVector left =
          shared.computeIfAbsent(product.left(), each -> SparseVector.of(units.coordinates(each)));
      SparseVector right =
          shared.computeIfAbsent(product.right(), each -> SparseVector.of(units.coordinates(each)));
      products.add(new Product(0, -product.weight().rounded() / unit, left, right));
    }
    if (premises.claim.hasScope(row.premise(), Scope.MATRIX)) {
      products.add(matrixEntry(row.premise(), unit));
    }
    return new Unknown(
        row.form().constant().rounded() / unit, !row.signed(), products, column(row, unit));
  }

  /** The multipliers of a matrix's entries make a block of their own. */
  private Product matrixEntry(Premise premise, double unit) {
    int term = path.get(premise.a()).term();
    int[] points = path.answers(term);
    List<Integer> which = List.of(term, premise.index());
    if (matrixBlocks.putIfAbsent(which, blocks.size()) == null) {
      blocks.add(points.length - 1);
    }
    double usual =
        units.magnitude(
            premises.claim.form(new Premise(Source.CLASS, premise.index(), points[1], points[1])));
    return new Product(
        Objects.requireNonNull(matrixBlocks.get(which)),
        (premise.a() == premise.b() ? 1 : 2) * usual / unit,
        SparseVector.unit(Arrays.binarySearch(points, premise.a()) - 1),
        SparseVector.unit(Arrays.binarySearch(points, premise.b()) - 1));
  }

  /** The program with only some of the unknowns. */
  SparseProgram with(List<Integer> chosen) {
    SparseVector first = SparseVector.unit(0);
    boolean empty = premises.vanishing.cardinality() == path.size();
    return new SparseProgram(
        blocks,
        empty ? List.of(new Product(0, 1, first, first)) : List.of(),
        chosen.stream().map(unknowns::get).toList(),
        targets);
  }

  /** What a cost of 1 is in the measure's own units. */
  double unit() {
    return units.values[path.size()];
  }

  /** The multiplier of a row whose unknown has this value. */
  double multiplier(int row, double unknown) {
    return unknown * unit() / rowUnits[row];
  }

  /** The worst case's function values, and then its measure. */
  double[] values(Iterate iterate) {
    double[] values = new double[units.values.length];
    Arrays.setAll(values, i -> price(iterate, premises.equationOfValue(i)));
    return values;
  }

  /**
   * The worst case's Gram matrix. In a row that vanishes, the diagonal may be as large as needed.
   */
  double[][] gram(Iterate iterate) {
    double[][] gram = units.gram(iterate.duals[0]);
    for (int i : premises.vanishing.stream().toArray()) {
      for (int j = 0; j < gram.length; j++) {
        gram[i][j] = price(iterate, premises.equationOfEntry(i, j)) / (i == j ? 1 : 2);
        gram[j][i] = gram[i][j];
      }
    }
    return gram;
  }

  private double price(Iterate iterate, int equation) {
    int place = equationPlaces[equation];
    return place < 0 ? 0 : -iterate.prices[place] * equationUnits[equation];
  }
}
