/**
 * Proves bounds that hold on all smooth, strongly convex functions. Start with {@link
 * dev.mom.certificate.Certificate}. Its {@link dev.mom.certificate.Prover} asks the {@code solver}
 * package for a Lyapunov function, and accepts it only if the {@code check} package confirms it in
 * exact arithmetic.
 */
package dev.mom.certificate;
