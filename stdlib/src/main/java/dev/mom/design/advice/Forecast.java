package dev.mom.design.advice;

import dev.mom.analysis.GmmForm;
import java.util.List;

/**
 * A quick estimate of E f - f* after some steps. It is exact on a few modes under white noise.
 * Noise that grows with the error is held level over each of a few leaps.
 *
 * @param strength a correction to the terrain's guess of that growth
 */
record Forecast(Terrain terrain, long steps, double strength) {
  private static final int LEAPS = 32;

  double startingGap() {
    return terrain.bands.stream().mapToDouble(it -> it.start + 2 * it.cross + it.offset).sum() / 2;
  }

  /** How much the error's mean square grows on its way through the noise and back. */
  double loopGain(GmmForm form) {
    double gain = 0;
    for (Band band : terrain.bands) {
      gain += strength * band.reads * band.writes * Terrain.response(form, band.eigenvalue);
    }
    return Double.isNaN(gain) ? Double.POSITIVE_INFINITY : gain;
  }

  /** The same tuning with its step size times a factor. */
  Option slowed(Option option, double factor) {
    GmmForm form = option.form();
    GmmForm slower = new GmmForm(factor * form.alpha(), form.beta(), form.nu(), form.lookAhead());
    return new Option(option.shape(), slower, gap(slower));
  }

  double gap(GmmForm form) {
    List<Band> bands = terrain.bands;
    int count = terrain.feedsBack() ? (int) Math.min(LEAPS, steps) : 1;
    Leap[] shorter = new Leap[bands.size()];
    Leap[] longer = new Leap[bands.size()];
    double[] variances = new double[bands.size()];
    double[][] moments = new double[bands.size()][];
    double lead = form.lookAhead() ? form.nu() : 0;
    double gap = 0;
    for (int i = 0; i < moments.length; i++) {
      Band band = bands.get(i);
      double u = form.alpha() * band.eigenvalue;
      double c = form.beta() - u * form.nu();
      Leap step = Leap.step(u, c, form.nu());
      shorter[i] = step.repeated(steps / count);
      longer[i] = shorter[i].then(step);
      variances[i] = variance(band, u, c);
      moments[i] = new double[] {band.start, 0, 0};
      if (band.offset > 0) {
        double[] whole = step.repeated(steps).matrix();
        gap += band.offset + 2 * band.cross * (whole[0] + lead * whole[2]);
      }
    }
    for (int leap = 0; leap < count; leap++) {
      advance(
          leap < steps % count ? longer : shorter,
          (steps + count - 1 - leap) / count,
          variances,
          moments);
    }
    double[] measured = {1, lead, lead * lead};
    for (double[] moment : moments) {
      gap += Leap.inner(measured, moment);
    }
    return Math.max(gap / 2, 0);
  }

  /** That of the white noise which leaves x with the same variance in the long run. */
  private double variance(Band band, double u, double c) {
    double sum = 0;
    double b = 1 + c - u;
    for (int term = 0; term < band.variances.length; term++) {
      double phi = terrain.correlations[term];
      sum +=
          band.variances[term]
              * (1 + 2 * phi * (b / (1 + c) - c * phi) / (1 - phi * (b - c * phi)));
    }
    return sum;
  }

  private void advance(Leap[] leaps, long length, double[] variances, double[][] moments) {
    double direct = 0;
    double returning = 0;
    for (int i = 0; i < leaps.length; i++) {
      Band band = terrain.bands.get(i);
      double fromNoise = band.reads * leaps[i].fromNoise();
      direct +=
          band.reads * Leap.inner(leaps[i].fromState(), moments[i]) + variances[i] * fromNoise;
      returning += strength * band.writes * fromNoise;
    }
    double growth = strength * direct / (length - returning);
    for (int i = 0; i < leaps.length; i++) {
      moments[i] = leaps[i].carry(moments[i], variances[i] + growth * terrain.bands.get(i).writes);
    }
  }
}
