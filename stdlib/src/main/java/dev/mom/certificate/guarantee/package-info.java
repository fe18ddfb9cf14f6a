/**
 * Finds the worst case of a linear method after N steps on a class of functions, by performance
 * estimation. Start with {@link dev.mom.certificate.guarantee.UnrolledMethod}, which states the
 * claim, and {@link dev.mom.certificate.guarantee.Guarantee}, which searches for its proof in
 * doubles and reports a bound only once the exact checker has passed it.
 */
package dev.mom.certificate.guarantee;
