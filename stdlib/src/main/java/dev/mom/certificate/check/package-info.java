/**
 * Checks proofs in exact arithmetic, and reads and writes certificate files. Start with {@link
 * dev.mom.certificate.check.Checker}, or for a class that is given by its inequalities with {@link
 * dev.mom.certificate.check.ClassChecker}. This package shares no code with the solver, so that one
 * fault cannot both make and pass a wrong proof.
 */
package dev.mom.certificate.check;
