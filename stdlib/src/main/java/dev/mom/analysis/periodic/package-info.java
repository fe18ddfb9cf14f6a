/**
 * The rate of a tuning whose schedule repeats. Start with {@link PeriodicResponse}. {@link
 * FloquetMultipliers} gives the rate on one mode, and {@link PeriodicRateSearch} the worst of an
 * interval.
 */
package dev.mom.analysis.periodic;
