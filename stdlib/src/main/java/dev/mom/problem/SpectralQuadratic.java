package dev.mom.problem;

import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import java.util.OptionalDouble;

/** A quadratic that takes all it knows of its spectrum from its {@link Modes}. */
public abstract class SpectralQuadratic implements Quadratic {
  private final Modes modes;
  private final Lazy<Spectrum> spectrum;
  private final Lazy<double[]> startDistances = new Lazy<>(Quadratic.super::startDistances);

  public SpectralQuadratic(Modes modes) {
    this.modes = modes;
    this.spectrum = new Lazy<>(modes::spectrum);
  }

  @Override
  public final OptionalDouble strongConvexity(Budget budget) {
    return OptionalDouble.of(modes.smallest(budget));
  }

  @Override
  public final OptionalDouble smoothness(Budget budget) {
    return OptionalDouble.of(modes.largest(budget));
  }

  @Override
  public final double[] eigenvalues(Budget budget) {
    return modes.eigenvalues(budget);
  }

  @Override
  public final Spectrum spectrum(Budget budget) {
    return spectrum.get(budget);
  }

  @Override
  public final double[] toModes(double[] vector, Budget budget) {
    return modes.toModes(vector, budget);
  }

  @Override
  public final double[][] toModes(double[][] vectors, Budget budget) {
    return modes.toModes(vectors, budget);
  }

  @Override
  public double[] startDistances(Budget budget) {
    return startDistances.get(budget);
  }

  @Override
  public final double[] fromModes(double[] components, Budget budget) {
    return modes.fromModes(components, budget);
  }
}
