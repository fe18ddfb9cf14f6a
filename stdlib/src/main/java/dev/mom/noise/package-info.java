/**
 * The errors in gradients. Start with {@link dev.mom.noise.NoiseTerm}, which lists what a kind of
 * noise tells the rest of Mom. The kinds are in {@link dev.mom.noise.Noise}, and {@link
 * dev.mom.noise.Draws} gives them random numbers.
 */
package dev.mom.noise;
