package dev.mom.design;

/** Judges a method's parameters. It does not change the array. */
public interface Goal {
  Outcome at(double[] parameters);
}
