package dev.mom.certificate.exact;

import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A constant, plus a combination of function values, plus weighted dot products of combinations of
 * free vectors. It is linear in the values and in the vectors' Gram matrix, in any dimension.
 */
public record GramForm(Rational constant, RationalVector values, List<DotProduct> products) {
  public static final GramForm ZERO = of(Rational.ZERO);

  /** A measure that adds a few terms for every step stays below this. */
  public static final int MOST_PRODUCTS = 1024;

  /** The dot product of two combinations of free vectors, times a weight. */
  public record DotProduct(Rational weight, RationalVector left, RationalVector right) {
    boolean isZero() {
      return weight.signum() == 0 || left.isZero() || right.isZero();
    }

    DotProduct weighted(Rational newWeight) {
      return new DotProduct(newWeight, left, right);
    }
  }

  public GramForm {
    products = products.stream().filter(product -> !product.isZero()).toList();
    if (products.size() > MOST_PRODUCTS) {
      throw new Refusal("an expression can have at most " + MOST_PRODUCTS + " dot products");
    }
  }

  public static GramForm of(Rational constant) {
    return new GramForm(constant, RationalVector.ZERO, List.of());
  }

  public static GramForm value(int index) {
    return new GramForm(Rational.ZERO, RationalVector.unit(index), List.of());
  }

  public static GramForm dot(RationalVector left, RationalVector right) {
    return new GramForm(
        Rational.ZERO, RationalVector.ZERO, List.of(new DotProduct(Rational.ONE, left, right)));
  }

  public static GramForm square(RationalVector vector) {
    return dot(vector, vector);
  }

  public boolean isConstant() {
    return values.isZero() && products.isEmpty();
  }

  public GramForm plus(GramForm other) {
    List<DotProduct> all = new ArrayList<>(products);
    for (DotProduct product : other.products) {
      int at = 0;
      while (at < all.size()
          && !(all.get(at).left.is(product.left) && all.get(at).right.is(product.right))) {
        at++;
      }
      if (at == all.size()) {
        all.add(product);
      } else {
        all.set(at, product.weighted(all.get(at).weight.plus(product.weight)));
      }
    }
    return new GramForm(constant.plus(other.constant), values.plus(other.values), all);
  }

  public GramForm minus(GramForm other) {
    return plus(other.times(Rational.MINUS_ONE));
  }

  public GramForm times(Rational factor) {
    return new GramForm(
        constant.times(factor),
        values.times(factor),
        products.stream().map(each -> each.weighted(each.weight.times(factor))).toList());
  }

  /** This form with a combination in place of each free vector, and of each function value. */
  public GramForm at(List<RationalVector> vectors, List<RationalVector> newValues) {
    return new GramForm(constant, values.combine(newValues), productsAt(vectors));
  }

  /** This form with a combination in place of each free vector. */
  public GramForm at(List<RationalVector> vectors) {
    return new GramForm(constant, values, productsAt(vectors));
  }

  private List<DotProduct> productsAt(List<RationalVector> vectors) {
    // A vector that products share stays shared, which a solver makes use of.
    IdentityHashMap<RationalVector, RationalVector> images =
        new IdentityHashMap<>(2 * products.size());
    List<DotProduct> replaced = new ArrayList<>();
    for (DotProduct product : products) {
      replaced.add(
          new DotProduct(
              product.weight,
              images.computeIfAbsent(product.left, left -> left.combine(vectors)),
              images.computeIfAbsent(product.right, right -> right.combine(vectors))));
    }
    return replaced;
  }

  /** How many free vectors it may read. */
  public int vectors() {
    int most = 0;
    for (DotProduct product : products) {
      most = Math.max(most, Math.max(product.left.length(), product.right.length()));
    }
    return most;
  }

  /** The weight of a free vector's square. */
  public Rational diagonal(int i) {
    Rational sum = Rational.ZERO;
    for (DotProduct product : products) {
      sum = sum.plus(product.left.get(i).times(product.right.get(i)).times(product.weight));
    }
    return sum;
  }

  /** A row of the products' symmetric matrix. */
  public RationalVector row(int i) {
    RationalVector row = RationalVector.ZERO;
    for (DotProduct product : products) {
      if (product.left.has(i) || product.right.has(i)) {
        Rational half = product.weight.times(Rational.HALF);
        row =
            row.plus(half.times(product.left.get(i)), product.right)
                .plus(half.times(product.right.get(i)), product.left);
      }
    }
    return row;
  }

  /** Adds a multiple of a matrix whose symmetric part is that of the products. */
  public void addTo(Rational[][] matrix, Rational factor) {
    for (DotProduct product : products) {
      Rational weight = factor.times(product.weight);
      for (int i = 0; i < product.left.length(); i++) {
        if (product.left.has(i)) {
          product.right.addTo(matrix[i], weight.times(product.left.get(i)));
        }
      }
    }
  }

  /** Whether the two are equal for all vectors and values, however they are written. */
  public boolean is(GramForm other) {
    GramForm difference = minus(other);
    return difference.constant.signum() == 0
        && difference.values.isZero()
        && IntStream.range(0, difference.vectors()).allMatch(i -> difference.row(i).isZero());
  }

  /** Its value in doubles, given the function values and the free vectors' Gram matrix. */
  public double evaluate(double[] functionValues, double[][] gram) {
    double sum = constant.rounded() + values.dot(functionValues);
    for (DotProduct product : products) {
      for (int i = 0; i < product.left.length(); i++) {
        if (product.left.has(i)) {
          sum +=
              product.weight.rounded() * product.left.get(i).rounded() * product.right.dot(gram[i]);
        }
      }
    }
    return sum;
  }
}
