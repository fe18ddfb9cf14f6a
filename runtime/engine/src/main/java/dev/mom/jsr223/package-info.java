/**
 * Mom as a {@code javax.script} engine, on top of the public API. Start with {@link
 * dev.mom.jsr223.MomScriptEngine}.
 */
package dev.mom.jsr223;
