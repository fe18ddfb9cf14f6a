/**
 * Looks for a function on which a method cycles, which shows that it has no certificate. Start with
 * {@link dev.mom.certificate.cycle.CycleSearch}.
 */
package dev.mom.certificate.cycle;
