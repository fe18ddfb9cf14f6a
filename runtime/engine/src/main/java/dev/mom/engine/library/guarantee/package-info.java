/**
 * The built-ins for worst cases after N steps, and for the classes of functions that they are
 * about. Start with {@link dev.mom.engine.library.guarantee.GuaranteeBuiltins}.
 */
package dev.mom.engine.library.guarantee;
