/**
 * Proves bounds that hold at every step, on a whole class of functions. {@link
 * dev.mom.certificate.ClassCertificate} proves a rate from any class's inequalities. {@link
 * dev.mom.certificate.Certificate} is for smooth, strongly convex functions, on which it also
 * bounds the effect of noise. Each asks the {@code solver} package for a Lyapunov function, and
 * accepts it only if the {@code check} package confirms it in exact arithmetic.
 */
package dev.mom.certificate;
