package dev.mom.analysis.gain;

import dev.mom.problem.ErrorMeasure;

/** A mode's gain for another measure than f - f*, which is a multiple of that for f - f*. */
public record ScaledGain(GainCurve curve, double factor) implements GainCurve {
  public static GainCurve of(GainCurve ofGap, ErrorMeasure measure, double eigenvalue) {
    return measure == ErrorMeasure.GAP ? ofGap : new ScaledGain(ofGap, measure.perGap(eigenvalue));
  }

  @Override
  public double at(double omega) {
    return factor * curve.at(omega);
  }

  @Override
  public double mean() {
    return factor * curve.mean();
  }

  @Override
  public double relativeMeanSquare() {
    return curve.relativeMeanSquare();
  }

  @Override
  public Peak peak() {
    Peak peak = curve.peak();
    return new Peak(factor * peak.height(), peak.squaredTangent(), peak.eigenvalue());
  }

  @Override
  public boolean staysBelow(double level) {
    return curve.staysBelow(level / factor);
  }

  @Override
  public double tiltedMean(double tilt) {
    return factor * curve.tiltedMean(factor * tilt);
  }
}
