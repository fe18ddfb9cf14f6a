package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.check.guarantee.Premise;
import dev.mom.certificate.check.guarantee.Premise.Source;
import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.guarantee.ReducedPremises.Row;
import dev.mom.certificate.sdp.Iterate;
import dev.mom.certificate.sdp.ShortVectors;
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
import java.util.stream.IntStream;

/**
 * The search for a proof as a semidefinite program in doubles. Its unknowns are the multipliers,
 * and its dual is the worst case. Vectors, values and premises are in units that make them about 1,
 * so that the search is the same at any L.
 */
final class ScaledProgram {
  /** An equation depends on earlier ones if it adds less than this share of its squared length. */
  private static final double DEPENDENT = 1e-12;

  final ReducedPremises premises;

  /** One for each of the premises' rows. */
  final List<Unknown> unknowns = new ArrayList<>();

  private final OraclePath path;
  private final double[] vectorUnits;
  private final double[] valueUnits;
  private final double[] rowUnits;

  /** The place of each vector in the first block, and of each equation in the program, or -1. */
  private final int[] places;

  private final int[] equationPlaces;
  private final double[] equationUnits;
  private final List<Integer> blocks = new ArrayList<>();
  private final Map<List<Integer>, Integer> matrixBlocks = new HashMap<>();
  private final List<Double> targets = new ArrayList<>();

  ScaledProgram(ReducedPremises premises, Budget budget) {
    this.premises = premises;
    path = premises.claim.path();
    int size = path.size();
    vectorUnits = new double[size];
    valueUnits = new double[size + 1];
    places = new int[size];
    int kept = 0;
    for (int i = 0; i < size; i++) {
      places[i] = premises.vanishing.get(i) ? -1 : kept++;
    }
    // A block is never empty. One that no premise enters would have no inside.
    blocks.add(Math.max(1, kept));
    chooseUnits();
    equationUnits = new double[premises.equations()];
    for (int i = 0; i <= size; i++) {
      equationUnits[premises.equationOfValue(i)] = valueUnits[i];
      for (int j = 0; i < size && j <= i; j++) {
        equationUnits[premises.equationOfEntry(i, j)] = vectorUnits[i] * vectorUnits[j];
      }
    }
    rowUnits = premises.rows.stream().mapToDouble(row -> magnitude(row.form())).toArray();
    equationPlaces = new int[premises.equations()];
    placeEquations(budget);
    for (int k = 0; k < rowUnits.length; k++) {
      budget.poll();
      unknowns.add(unknown(premises.rows.get(k), rowUnits[k]));
    }
  }

  private void chooseUnits() {
    double[] curvatures =
        IntStream.range(0, path.terms().size()).mapToDouble(this::curvature).toArray();
    for (int i = 0; i < path.size(); i++) {
      FreeVector vector = path.get(path.get(i).origin() == Origin.ERROR ? i - 1 : i);
      vectorUnits[i] = vector.origin() == Origin.ANSWER ? curvatures[vector.term()] : 1;
      valueUnits[i] = vectorUnits[i];
    }
    GramForm given = premises.claim.given().forms().get(0).at(premises.claim.basis());
    double square = 1 / magnitude(given);
    ShortVectors.scale(Math.sqrt(square), vectorUnits);
    ShortVectors.scale(square, valueUnits);
    valueUnits[path.size()] =
        magnitude(premises.claim.of().forms().get(0).at(premises.claim.basis()));
  }

  /** A term's usual ratio of gradient to distance: from its class, or else from the first step. */
  private double curvature(int term) {
    for (ClassInequality inequality : path.terms().get(term).inequalities()) {
      GramForm form = inequality.form();
      double square = Math.abs(form.diagonal(1).rounded());
      double mixed = 2 * Math.max(size(form.row(1).get(0)), size(form.row(1).get(2)));
      double linear = Math.max(mixed, size(form.values().get(0)));
      double ratio = Math.max(linear / square, Math.sqrt(size(form.diagonal(0)) / square));
      if (square > 0 && ratio > 0) {
        return ratio;
      }
    }
    for (int answer : path.answers(term)) {
      for (int i = answer; answer >= path.hidden() && i < path.size(); i++) {
        if (path.get(i).point().has(answer)) {
          return 1 / size(path.get(i).point().get(answer));
        }
      }
    }
    return 1;
  }

  private static double size(Rational number) {
    return Math.abs(number.rounded());
  }

  /** The size of a form's largest term, or 1 if it has none. */
  private double magnitude(GramForm form) {
    double most = Math.max(size(form.constant()), largest(form.values(), valueUnits));
    for (DotProduct product : form.products()) {
      double both = largest(product.left(), vectorUnits) * largest(product.right(), vectorUnits);
      most = Math.max(most, size(product.weight()) * both);
    }
    return most > 0 ? most : 1;
  }

  private static double largest(RationalVector vector, double[] units) {
    double most = 0;
    for (int i = 0; i < vector.length(); i++) {
      most = vector.has(i) ? Math.max(most, size(vector.get(i)) * units[i]) : most;
    }
    return most;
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
      SparseVector left = shared.computeIfAbsent(product.left(), this::sparse);
      SparseVector right = shared.computeIfAbsent(product.right(), this::sparse);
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
        magnitude(
            premises.claim.form(new Premise(Source.CLASS, premise.index(), points[1], points[1])));
    return new Product(
        Objects.requireNonNull(matrixBlocks.get(which)),
        (premise.a() == premise.b() ? 1 : 2) * usual / unit,
        SparseVector.unit(Arrays.binarySearch(points, premise.a()) - 1),
        SparseVector.unit(Arrays.binarySearch(points, premise.b()) - 1));
  }

  private SparseVector sparse(RationalVector vector) {
    double[] dense = new double[blocks.get(0)];
    for (int i = 0; i < vector.length(); i++) {
      if (places[i] >= 0 && vector.has(i)) {
        dense[places[i]] = vector.get(i).rounded() * vectorUnits[i];
      }
    }
    return SparseVector.of(dense);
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
    return valueUnits[path.size()];
  }

  /** The multiplier of a row whose unknown has this value. */
  double multiplier(int row, double unknown) {
    return unknown * unit() / rowUnits[row];
  }

  /** The worst case's function values, and then its measure. */
  double[] values(Iterate iterate) {
    double[] values = new double[valueUnits.length];
    Arrays.setAll(values, i -> price(iterate, premises.equationOfValue(i)));
    return values;
  }

  /**
   * The worst case's Gram matrix. In a row that vanishes, the diagonal may be as large as needed.
   */
  double[][] gram(Iterate iterate) {
    double[][] gram = new double[path.size()][path.size()];
    for (int i = 0; i < gram.length; i++) {
      for (int j = 0; j < gram.length; j++) {
        gram[i][j] =
            places[i] >= 0 && places[j] >= 0
                ? iterate.duals[0][places[i]][places[j]] * vectorUnits[i] * vectorUnits[j]
                : price(iterate, premises.equationOfEntry(i, j)) / (i == j ? 1 : 2);
      }
    }
    return gram;
  }

  private double price(Iterate iterate, int equation) {
    int place = equationPlaces[equation];
    return place < 0 ? 0 : -iterate.prices[place] * equationUnits[equation];
  }

  double vectorUnit(int vector) {
    return vectorUnits[vector];
  }
}
