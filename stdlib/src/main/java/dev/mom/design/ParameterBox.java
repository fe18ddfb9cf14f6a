package dev.mom.design;

import java.util.List;

/** Any method, with a range for each parameter. */
public final class ParameterBox extends Family implements SearchSpace {
  private final List<Range> ranges;

  public ParameterBox(List<Range> ranges) {
    this.ranges = List.copyOf(ranges);
  }

  @Override
  public int size() {
    return ranges.size();
  }

  @Override
  public double[] at(double[] point) {
    double[] parameters = new double[point.length];
    for (int i = 0; i < point.length; i++) {
      parameters[i] = ranges.get(i).at(point[i]);
    }
    return parameters;
  }

  @Override
  SearchSpace all() {
    return this;
  }

  @Override
  SearchSpace within(double efold) {
    return this;
  }

  @Override
  double speedLimit() {
    return 1;
  }

  @Override
  boolean hasVanishingStep(Trial trial) {
    return false;
  }
}
