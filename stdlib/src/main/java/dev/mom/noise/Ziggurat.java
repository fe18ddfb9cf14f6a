package dev.mom.noise;

import java.util.SplittableRandom;

/**
 * McFarland's ziggurat (2016), which gives the size of a standard normal number.
 *
 * <p>Rectangles of equal area are stacked under the bell curve exp(-x^2 / 2). Nearly every draw
 * picks one and a point across it, for one look-up and one multiplication. The rest sample what the
 * rectangles leave uncovered: the tail, the overhang beside each rectangle, and the cap. So the law
 * is exact, and has no cut-off.
 */
final class Ziggurat {
  /** The area is cut into so many shares. More would crowd the nearest cache with their table. */
  private static final int SHARES = 2048;

  /** Newton's method doubles the digits, so after a step this small they are all right. */
  private static final double LAST_NEWTON_STEP = 1e-9;

  /** Each rectangle's upper right corner, from the bottom up, and then the top of the curve. */
  private static final double[] X = new double[SHARES];

  private static final double[] Y = new double[SHARES];

  /** A few less than the shares. Those that are left over stand for the uncovered area. */
  private static final int RECTANGLES = stackRectangles();

  /**
   * Running totals of the areas that enclose the uncovered parts: an exponential curve over the
   * tail, and then a triangle around each overhang and the cap.
   */
  private static final double[] ENCLOSED = new double[RECTANGLES + 1];

  /** For each of {@link #SHARES} equal steps of the whole enclosed area, the part it begins in. */
  private static final int[] GUIDE = new int[SHARES];

  static {
    ENCLOSED[0] = Y[0] / X[0];
    for (int i = 1; i <= RECTANGLES; i++) {
      double side = 1 + margin(i);
      ENCLOSED[i] = ENCLOSED[i - 1] + (X[i - 1] - X[i]) * rise(i) * side * side / 2;
    }
    for (int i = 1; i < SHARES; i++) {
      GUIDE[i] = partAt((double) i / SHARES, GUIDE[i - 1]);
    }
  }

  private Ziggurat() {}

  private static int stackRectangles() {
    int count = 0;
    // Newton's method may begin anywhere on the far slope of the curve.
    for (double x = nextWidth(4, 0); x > 0; x = nextWidth(x, Y[count++])) {
      X[count] = x;
      Y[count] = bell(x);
    }
    Y[count] = 1;
    return count;
  }

  /** The width of the widest rectangle of one share that stands at a height, or 0 if none fits. */
  private static double nextWidth(double guess, double height) {
    double share = Math.sqrt(Math.PI / 2) / SHARES;
    double x = guess;
    double step;
    do {
      double top = bell(x);
      double slope = top - height - x * x * top;
      if (x <= 0 || slope >= 0) {
        return 0;
      }
      step = (x * (top - height) - share) / slope;
      x -= step;
    } while (Math.abs(step) > LAST_NEWTON_STEP);
    return x;
  }

  /** The share that the lowest 11 of some random bits pick. */
  static int shareOf(long bits) {
    return (int) bits & (SHARES - 1);
  }

  static boolean isRectangle(int share) {
    return share < RECTANGLES;
  }

  static double width(int rectangle) {
    return X[rectangle];
  }

  /** The x of a random point that no rectangle covers, by tries in the enclosed area. */
  static double uncovered(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double x;
    do {
      double fraction = random.nextDouble();
      int part = partAt(fraction, GUIDE[(int) (fraction * SHARES)]);
      double some = random.nextDouble();
      double other = random.nextDouble();
      x = part == 0 ? inTail(some, other) : inOverhang(part, some, other);
    } while (Double.isNaN(x));
    return x;
  }

  /** The part in which a fraction of the enclosed area ends. It is not before {@code from}. */
  private static int partAt(double fraction, int from) {
    int part = from;
    while (ENCLOSED[part] < fraction * ENCLOSED[RECTANGLES]) {
      part++;
    }
    return part;
  }

  /** The x of a point under the tail's exponential curve, or NaN if it is above the bell. */
  private static double inTail(double across, double up) {
    double beyond = -StrictMath.log(1 - across) / X[0];
    return up < bell(beyond) ? X[0] + beyond : Double.NaN;
  }

  /** The x of a point in the triangle around an overhang, or NaN if it is above the bell. */
  private static double inOverhang(int part, double some, double other) {
    double margin = margin(part);
    double across = Math.min(some, other) * (1 + margin);
    double up = (1 - Math.max(some, other)) * (1 + margin);
    double x = X[part] + across * (X[part - 1] - X[part]);
    boolean under = across + up < 1 - margin || Y[part - 1] + up * rise(part) < bell(x);
    return under ? x : Double.NaN;
  }

  /**
   * A bound on how far the bell strays from its chord over an overhang, as a share of the rise. It
   * comes from the second derivative, which is (x^2 - 1) times the height.
   */
  private static double margin(int part) {
    double run = X[part - 1] - X[part];
    return Math.max(1, X[part - 1] * X[part - 1]) * Y[part] * run * run / (8 * rise(part));
  }

  private static double rise(int part) {
    return Y[part] - Y[part - 1];
  }

  private static double bell(double x) {
    return StrictMath.exp(-x * x / 2);
  }
}
