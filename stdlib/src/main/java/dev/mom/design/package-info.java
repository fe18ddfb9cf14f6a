/**
 * Searches for the best tuning of a method. Start at {@link dev.mom.design.Design}, which solves
 * one goal, and {@link dev.mom.design.Frontier}, which solves one at each of several speeds. A
 * family maps its tunings to a unit cube. The cube is sampled, and Nelder and Mead's simplex runs
 * from the best samples.
 */
package dev.mom.design;
