/**
 * States a guarantee after N steps in exact arithmetic, checks its proof, and reads and writes its
 * file. Start with {@link dev.mom.certificate.check.guarantee.GuaranteeClaim} and {@link
 * dev.mom.certificate.check.guarantee.GuaranteeProof}. Nothing here depends on the solver.
 */
package dev.mom.certificate.check.guarantee;
