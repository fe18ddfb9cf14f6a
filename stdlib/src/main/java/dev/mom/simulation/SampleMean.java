package dev.mom.simulation;

/** A running mean and its standard error, for numbers whose squares may be out of range. */
final class SampleMean {
  private double count;
  private double mean;

  /** The largest deviation so far. */
  private double unit;

  /** The sum of the squared deviations from the mean, in that unit. */
  private double squares;

  /** Welford's update. */
  void add(double value) {
    double deviation = value - mean;
    count++;
    mean += deviation / count;
    if (count == 1 || deviation == 0) {
      return;
    }
    if (Math.abs(deviation) > unit) {
      double shrinking = unit / deviation;
      squares *= shrinking * shrinking;
      unit = Math.abs(deviation);
    }
    squares += deviation / unit * ((value - mean) / unit);
  }

  double value() {
    return mean;
  }

  /** It needs two values. */
  double standardError() {
    return unit * Math.sqrt(squares / (count - 1) / count);
  }
}
