package dev.mom.method;

/** A method with its parameters filled in. */
public final class Tuning {
  private final Method method;
  private final double[] parameters;

  /** Takes over the array, which holds a finite number for each of the method's parameters. */
  public Tuning(Method method, double... parameters) {
    this.method = method;
    this.parameters = parameters;
  }

  public Method method() {
    return method;
  }

  public double parameter(int index) {
    return parameters[index];
  }
}
