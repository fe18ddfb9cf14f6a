package dev.mom.data;

/** What a dataset does with a missing value. */
public enum Missing {
  REFUSE,
  /** Leaves out each row that lacks a feature or its target. */
  DROP,
  /** Fills in a feature's mean, and leaves out each row that lacks its target. */
  MEAN
}
