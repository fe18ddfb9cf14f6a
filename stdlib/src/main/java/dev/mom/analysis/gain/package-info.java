/**
 * How one mode responds to errors in the gradient: its roots, and its gain at each frequency. Start
 * with {@link ModeResponse}. GMM has closed forms, and any other method takes {@link RationalGain}.
 */
package dev.mom.analysis.gain;
