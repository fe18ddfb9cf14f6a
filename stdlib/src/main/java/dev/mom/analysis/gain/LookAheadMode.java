package dev.mom.analysis.gain;

/**
 * The closed forms for GMM's y on one eigenvalue. In the terms of {@link GmmMode}, and with t =
 * tan(omega / 2)^2, the gain is scale (1 + t) (1 + m t) / ((u - v t)^2 + 4 e^2 t).
 */
final class LookAheadMode implements GainCurve {
  private final double eigenvalue;
  private final double alpha;
  private final double scale;
  private final double u;
  private final double v;
  private final double e;

  /** The gain from x to y at omega = pi. */
  private final double m;

  LookAheadMode(GmmMode ofX, double nu) {
    eigenvalue = ofX.eigenvalue;
    alpha = ofX.alpha;
    scale = ofX.scale();
    u = ofX.u;
    v = ofX.v;
    e = ofX.e;
    m = (1 + 2 * nu) * (1 + 2 * nu);
  }

  @Override
  public double at(double omega) {
    double tangent = Math.tan(omega / 2);
    return atSquare(tangent * tangent);
  }

  private double atSquare(double t) {
    double real = u - v * t;
    return scale * (1 + t) * (1 + m * t) / (real * real + 4 * e * e * t);
  }

  private double atZero() {
    return 1 / (2 * eigenvalue);
  }

  private double atPi() {
    return scale * m / (v * v);
  }

  @Override
  public double mean() {
    return alpha * (v + m * u) / (4 * e * v);
  }

  @Override
  public double relativeMeanSquare() {
    double low = atZero() / mean();
    double high = atPi() / mean();
    return (low * u * low + high * high * v) / 8
        + ((low - high) * u * (low - high) * v + (u + v) * (u + v) + 8 * e) / (16 * e);
  }

  @Override
  public Peak peak() {
    // The slope has the sign of constant + 2 half t + leading t^2.
    double middle = 4 * e * e - 2 * u * v;
    double constant = (1 + m) * u * u - middle;
    double half = m * u * u - v * v;
    double leading = m * middle - (1 + m) * v * v;
    double spread = Math.sqrt(half * half - constant * leading);
    double top = half < 0 ? constant / (spread - half) : -(half + spread) / leading;
    Peak peak = new Peak(atZero(), 0, eigenvalue);
    if (top > 0 && Double.isFinite(atSquare(top))) {
      peak = peak.orHigher(new Peak(atSquare(top), top, eigenvalue));
    }
    return peak.orHigher(new Peak(atPi(), Double.POSITIVE_INFINITY, eigenvalue));
  }

  /** The tilt moves u, v and e down. No term cancels another, so small tilts keep their digits. */
  @Override
  public double tiltedMean(double tilt) {
    double q = tilt * scale;
    double least = Math.min(u, v) * e;
    if (q * (1 + m) < GmmMode.NO_TILT * least * least) {
      return mean();
    }
    double du = -q / (GmmMode.root(u * u - q) + u);
    double dv = -q * m / (GmmMode.root(v * v - q * m) + v);
    double ofSquare = (du * (v + dv) + u * dv) / 2 - q * (1 + m) / 4;
    double de = ofSquare / (GmmMode.root(e * e + ofSquare) + e);
    return -2 / tilt * Math.log1p((du + dv + 2 * de) / 4);
  }
}
