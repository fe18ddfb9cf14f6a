package dev.mom.certificate.cycle;

import dev.mom.problem.Problem;

/**
 * A smooth, strongly convex problem on which a run settles into this period. The cycle lies in the
 * plane of the first two coordinates, and any third one fades away.
 */
public record Cycle(Problem problem, int period) {}
