package dev.mom.linalg;

/** The layout of a symmetric matrix that is packed as its lower triangle, row after row. */
public final class PackedTriangle {
  private PackedTriangle() {}

  public static int entries(int size) {
    return size * (size + 1) / 2;
  }

  /** The place of an entry, on either side of the diagonal. */
  public static int at(int row, int column) {
    return entries(Math.max(row, column)) + Math.min(row, column);
  }

  /** The packed form of a whole matrix. */
  public static double[] packed(double[] whole, int size) {
    double[] packed = new double[entries(size)];
    for (int row = 0; row < size; row++) {
      System.arraycopy(whole, row * size, packed, entries(row), row + 1);
    }
    return packed;
  }

  /** The whole matrix, row after row. */
  public static double[] whole(double[] packed, int size) {
    double[] whole = new double[size * size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        whole[row * size + column] = packed[at(row, column)];
      }
    }
    return whole;
  }
}
