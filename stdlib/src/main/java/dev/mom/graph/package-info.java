/**
 * The expression graph that methods, objectives and noises share. Start with {@link
 * dev.mom.graph.Node}, its {@link dev.mom.graph.Shape} and its {@link dev.mom.graph.Op}. {@link
 * dev.mom.graph.Gradient} differentiates a graph, {@link dev.mom.graph.Rewriter} transforms one,
 * and an {@link dev.mom.graph.Operator} puts Java code into one.
 */
package dev.mom.graph;
