package dev.mom.certificate.check.guarantee;

/**
 * Names one of the inequalities that a proof may weigh and add up.
 *
 * @param index which of the class's inequalities, or which of the measure's forms
 * @param a the number of the first answer that it is about, or of the error
 * @param b the number of the second answer, or {@link OraclePath#NONE}
 */
public record Premise(Source source, int index, int a, int b) {
  /** Why a premise holds. */
  public enum Source {
    /** It is a condition of the class that answer a belongs to. */
    CLASS,
    /** An error is short beside its answer. */
    NOISE,
    /** A given form is at most 1. */
    GIVEN,
    /** The measure, which is the least of some forms, is at most this one. */
    OF
  }
}
