package dev.mom.analysis.linear;

/**
 * A call of an oracle of one term of a sum.
 *
 * @param term the term's position, or {@link dev.mom.graph.Node#USUAL_TERM}
 */
public record OracleCall(Oracle oracle, int term) {}
