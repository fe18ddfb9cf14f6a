/**
 * The values that scripts compute with, and the signatures of functions. All values are immutable.
 *
 * <p>Start at {@code Values}, which lists the kinds, and {@code Items}, the base of the four forms
 * of list.
 */
package dev.mom.engine.value;
