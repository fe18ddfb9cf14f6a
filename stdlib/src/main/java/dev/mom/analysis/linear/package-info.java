/**
 * Turns a method's equations into matrices. Start with {@link LinearForm}, which gives the {@link
 * Step} at any k. {@link SettledForm} adds the long run, where the steps become constant.
 */
package dev.mom.analysis.linear;
