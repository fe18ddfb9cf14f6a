package dev.mom.analysis.moment;

import dev.mom.analysis.gain.GainCurve;
import dev.mom.analysis.gain.ModeResponse;
import dev.mom.analysis.gain.RationalGain;
import dev.mom.analysis.gain.ScaledGain;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.problem.Quadratic;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/** The long-run law of f - f* for a stable tuning under additive noise. */
public final class StationaryLaw {
  /**
   * A theta this little beyond the wall counts as the wall, as rounded parameters move it so far.
   */
  private static final double AT_THE_WALL = 1e-12;

  /** Below this fraction of the wall, a series gives the premium more digits than a difference. */
  private static final double SMALL_THETA = 1e-8;

  /**
   * Coordinates that behave alike.
   *
   * @param weight times the curve and the noise's variance, the spectrum of each one's output
   * @param offset their share of f - f* at the mean iterate
   */
  private record Channel(GainCurve curve, double weight, double count, double offset) {}

  private final ModalProblem setting;
  private final ModeResponse dynamics;
  private final ModalNoise noise;
  private final List<Channel> channels = new ArrayList<>();

  public StationaryLaw(ModalProblem setting, ModeResponse dynamics, Budget budget) {
    this.setting = setting;
    this.dynamics = dynamics;
    this.noise = setting.noise();
    Spectrum spectrum = setting.spectrum();
    double[] minimizer =
        dynamics.findsEveryMinimizer(spectrum.smallest(), spectrum.largest())
            ? null
            : setting.minimizer(budget);
    boolean shifted = minimizer != null || noise.isBiased();
    int at = 0;
    for (int mode = 0; mode < spectrum.size(); mode++) {
      budget.poll();
      double eigenvalue = spectrum.eigenvalue(mode);
      TransferFunctions transfer = shifted ? dynamics.transfer(eigenvalue) : null;
      double perMinimizer =
          transfer == null ? 0 : transfer.restingError(TransferFunctions.ITERATE, eigenvalue, 1, 0);
      double perBias =
          transfer == null ? 0 : transfer.restingError(TransferFunctions.ITERATE, eigenvalue, 0, 1);
      long alike = noise.isIsotropic() ? spectrum.count(mode) : 1;
      for (long done = 0; done < spectrum.count(mode); done += alike, at += (int) alike) {
        double offset = 0;
        for (int i = at; shifted && i < at + alike; i++) {
          double error =
              perBias * noise.bias(i) + (minimizer == null ? 0 : perMinimizer * minimizer[i]);
          offset += setting.measureOf(error, eigenvalue);
        }
        channels.add(channel(eigenvalue, at, (double) alike, offset));
      }
    }
  }

  private Channel channel(double eigenvalue, int coordinate, double count, double offset) {
    double[] shares = noise.variances(coordinate);
    double dim = (double) setting.spectrum().dim();
    // With no variance, the risk's wall is that of a vanishingly small noise.
    double weight = shares.length == 0 ? 1 / dim : 0;
    for (int i = 0; i < shares.length; i++) {
      shares[i] = noise.variance() == 0 ? 1 / (dim * shares.length) : shares[i] / noise.variance();
      weight += shares[i];
    }
    if (noise.isWhite() || weight == 0) {
      return new Channel(dynamics.gain(eigenvalue, setting.measure()), weight, count, offset);
    }
    RationalGain white =
        RationalGain.of(dynamics.transfer(eigenvalue), TransferFunctions.ITERATE, eigenvalue);
    GainCurve colored = white.colored(shares, noise.correlations());
    return new Channel(ScaledGain.of(colored, setting.measure(), eigenvalue), 1, count, offset);
  }

  /** f - f* at the mean iterate. */
  public double offset() {
    double sum = 0;
    for (Channel channel : channels) {
      sum += channel.offset();
    }
    return sum;
  }

  public double mean(Budget budget) {
    return tilted(0, budget);
  }

  /** The law of one iterate's f - f*, under Gaussian noise that does not couple the modes. */
  public SquaredNormals iterate() {
    return new SquaredNormals(
        channels.stream()
            .mapToDouble(it -> noise.variance() * it.weight() * it.curve().mean())
            .toArray(),
        channels.stream().mapToDouble(Channel::count).toArray(),
        channels.stream().mapToDouble(Channel::offset).toArray());
  }

  public double longRunVariance(Budget budget) {
    requireSplit("long-run variance");
    return noise.variance() * varianceSlope(budget) + kurtosisTerm(budget);
  }

  /** The long-run variance under Gaussian noise, over the noise's variance. */
  private double varianceSlope(Budget budget) {
    double sum = 0;
    for (Channel channel : channels) {
      budget.poll();
      double weight = channel.weight();
      double mean = weight * channel.curve().mean();
      sum +=
          2
              * channel.count()
              * (noise.variance() * mean)
              * (mean * channel.curve().relativeMeanSquare());
      sum += 4 * channel.offset() * weight * channel.curve().at(0);
    }
    return sum;
  }

  /** Each of the problem's coordinates adds the cumulant times the square of its own mean gain. */
  private double kurtosisTerm(Budget budget) {
    double kurtosis = noise.kurtosis();
    if (kurtosis == 0 || Double.isInfinite(kurtosis)) {
      return kurtosis;
    }
    Spectrum spectrum = setting.spectrum();
    if (dynamics.transfer(0).inputs() > 1) {
      throw new Refusal(
          "with several `grad` calls a step, the long-run variance needs Gaussian noise");
    }
    Quadratic problem = setting.problem();
    double[] gains = new double[spectrum.size()];
    double squares = 0;
    for (int mode = 0; mode < gains.length; mode++) {
      gains[mode] =
          noise.variance() * dynamics.gain(spectrum.eigenvalue(mode), setting.measure()).mean();
      squares += spectrum.count(mode) * gains[mode] * gains[mode];
    }
    return kurtosis * (problem.isDiagonal() ? squares : squaredGainsOfCoordinates(gains, budget));
  }

  /** For a problem that is not diagonal, and so lists each eigenvalue once. */
  private double squaredGainsOfCoordinates(double[] gains, Budget budget) {
    budget.reserve(8L * gains.length * gains.length);
    double[][] axes = new double[gains.length][gains.length];
    for (int i = 0; i < axes.length; i++) {
      axes[i][i] = 1;
    }
    double squares = 0;
    for (double[] axis : setting.problem().toModes(axes, budget)) {
      budget.poll();
      double own = 0;
      for (int mode = 0; mode < gains.length; mode++) {
        own += gains[mode] * axis[mode] * axis[mode];
      }
      squares += own * own;
    }
    return squares;
  }

  public double wall(Budget budget) {
    requireSplit("risk");
    double highest = 0;
    for (Channel channel : channels) {
      budget.poll();
      if (!(highest > 0 && channel.curve().staysBelow(highest / channel.weight()))) {
        highest = Math.max(highest, channel.weight() * channel.curve().peak().height());
      }
    }
    return 1 / highest;
  }

  public double risk(double theta, double wall, Budget budget) {
    return theta > wall * (1 + AT_THE_WALL)
        ? Double.POSITIVE_INFINITY
        : tilted(Math.min(theta, wall), budget);
  }

  public double premium(double theta, double wall, Budget budget) {
    return theta < SMALL_THETA * wall
        ? theta * varianceSlope(budget) / 4
        : risk(theta, wall, budget) - mean(budget);
  }

  private double tilted(double theta, Budget budget) {
    double sum = 0;
    for (Channel channel : channels) {
      budget.poll();
      GainCurve curve = channel.curve();
      double tilt = theta * channel.weight();
      double gain = tilt == 0 ? curve.mean() : curve.tiltedMean(tilt);
      sum += noise.variance() * channel.count() * channel.weight() * gain;
      if (channel.offset() > 0) {
        double room = 1 - tilt * curve.at(0);
        sum += room > AT_THE_WALL ? channel.offset() / room : Double.POSITIVE_INFINITY;
      }
    }
    return sum;
  }

  private void requireSplit(String measure) {
    if (!noise.splits()) {
      throw new Refusal(
          "the " + measure + " has no exact formula here: the noise's covariance couples the modes",
          "it needs a covariance that is diagonal in the problem's eigenvectors",
          "`mean_gap` and `expected_gap` are exact for any covariance");
    }
  }
}
