/**
 * Fully connected networks as problems, and softmax regression, which is a network of one layer.
 * Start with {@link dev.mom.problem.network.Network} and {@link
 * dev.mom.problem.network.SoftmaxRegression}.
 */
package dev.mom.problem.network;
