package dev.mom.certificate.sdp;

/**
 * Solves G' G x = b + G' r by Householder's QR. Forming G' G would square a condition number of up
 * to 1e14. A search spends a third of its time here, and a library's QR takes twice as long.
 */
final class DenseSystem implements NewtonSystem {
  private final double[][] columns;
  private final double[] b;

  /** Column j holds R above its entry j, and from there on reflector j. */
  private final double[][] factors;

  private final double[] diagonal;
  private final double[] offset;

  /** Takes over the columns of G. */
  DenseSystem(int rows, double[][] columns, double[] b) {
    this.columns = columns;
    this.b = b;
    int unknowns = columns.length;
    factors = new double[unknowns][rows];
    diagonal = new double[unknowns];
    offset = new double[unknowns];
  }

  @Override
  public void rescale(Cone[] cones) {
    for (Cone cone : cones) {
      cone.rescale(columns);
    }
  }

  @Override
  public boolean factor() {
    for (int j = 0; j < columns.length; j++) {
      System.arraycopy(columns[j], 0, factors[j], 0, factors[j].length);
    }
    for (int j = 0; j < factors.length; j++) {
      double[] column = factors[j];
      double length = Math.sqrt(ShortVectors.dot(column, column, j, column.length));
      if (!(length > 0 && Double.isFinite(length))) {
        return false;
      }
      diagonal[j] = -Math.copySign(length, column[j]);
      column[j] -= diagonal[j];
      int later = j + 1;
      for (; later + 1 < factors.length; later += 2) {
        reflectBoth(j, factors[later], factors[later + 1]);
      }
      if (later < factors.length) {
        reflect(j, factors[later]);
      }
      offset[j] = (b[j] - ShortVectors.dot(column, offset, 0, j)) / diagonal[j];
    }
    return true;
  }

  @Override
  public void solve(double[] r, double[] x, boolean taken) {
    for (int j = 0; j < x.length; j++) {
      reflect(j, r);
    }
    for (int i = 0; i < r.length; i++) {
      r[i] = i < x.length ? r[i] + offset[i] : 0;
    }
    System.arraycopy(r, 0, x, 0, x.length);
    for (int j = x.length - 1; j >= 0; j--) {
      double[] column = factors[j];
      x[j] /= diagonal[j];
      for (int i = 0; i < j; i++) {
        x[i] -= column[i] * x[j];
      }
      reflect(j, r);
    }
  }

  private void reflect(int j, double[] vector) {
    double[] reflector = factors[j];
    double along =
        ShortVectors.dot(reflector, vector, j, vector.length) / (diagonal[j] * reflector[j]);
    for (int i = j; i < vector.length; i++) {
      vector[i] += along * reflector[i];
    }
  }

  /** The vectors are short, so sharing the loops' overhead counts. */
  private void reflectBoth(int j, double[] first, double[] second) {
    double[] reflector = factors[j];
    double alongFirst = 0;
    double alongSecond = 0;
    for (int i = j; i < reflector.length; i++) {
      alongFirst += reflector[i] * first[i];
      alongSecond += reflector[i] * second[i];
    }
    alongFirst /= diagonal[j] * reflector[j];
    alongSecond /= diagonal[j] * reflector[j];
    for (int i = j; i < reflector.length; i++) {
      first[i] += alongFirst * reflector[i];
      second[i] += alongSecond * reflector[i];
    }
  }
}
