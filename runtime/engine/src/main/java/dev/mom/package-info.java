/**
 * The public API for running Mom from Java. Start with {@link dev.mom.Mom}, which compiles a {@link
 * dev.mom.Script}, whose runs give a {@link dev.mom.Value}. Every call enters the engine through
 * {@code Host}.
 */
package dev.mom;
