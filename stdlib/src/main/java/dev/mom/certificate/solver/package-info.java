/**
 * Searches for Lyapunov functions by semidefinite programming, in doubles. Its results are only
 * candidates until the checker passes them. Start with {@link
 * dev.mom.certificate.solver.RateSearch} and {@link dev.mom.certificate.solver.BoundSearch}, which
 * pose {@link dev.mom.certificate.solver.Inequalities} to an {@link
 * dev.mom.certificate.sdp.InteriorPoint} method.
 */
package dev.mom.certificate.solver;
