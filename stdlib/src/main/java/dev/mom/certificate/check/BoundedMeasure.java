package dev.mom.certificate.check;

/** What the bounds on the mean and on the gain are about. */
public enum BoundedMeasure {
  GAP("gap", "f(x[k]) - f*", 1),
  DISTANCE_SQUARED("distance_squared", "|x[k] - x*|^2", 0),
  GRADIENT_SQUARED("gradient_squared", "|grad f(x[k])|^2", 2);

  /** The name in a file. */
  final String key;

  final String formula;

  /** A proof is about the measure divided by this power of L. */
  public final int powerOfL;

  BoundedMeasure(String key, String formula, int powerOfL) {
    this.key = key;
    this.formula = formula;
    this.powerOfL = powerOfL;
  }

  static BoundedMeasure read(JsonField name) {
    for (BoundedMeasure measure : values()) {
      if (measure.key.equals(name.text())) {
        return measure;
      }
    }
    throw name.mustBe("\"gap\", \"distance_squared\" or \"gradient_squared\"");
  }
}
