/**
 * Chooses a momentum method and its setting for a problem. Start at {@link
 * dev.mom.design.advice.Adviser}, which searches each {@link dev.mom.design.advice.MomentumFamily}
 * and checks the winner. Runs decide, unless only the exact expected gap is within reach.
 */
package dev.mom.design.advice;
