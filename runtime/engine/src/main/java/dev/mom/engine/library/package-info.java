/**
 * The list of everything in the standard library. The built-ins themselves are in the packages
 * below, by subject.
 *
 * <p>Start at {@code Library}, where a new group of built-ins or a new file of Mom is registered.
 */
package dev.mom.engine.library;
