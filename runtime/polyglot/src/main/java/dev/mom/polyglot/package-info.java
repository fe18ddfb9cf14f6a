/**
 * Mom as a GraalVM language, which is how JavaScript reaches it. Start with {@link
 * dev.mom.polyglot.MomLanguage}. {@code ForeignValues} converts values on their way in, and {@code
 * MomValue} on their way out. {@link dev.mom.polyglot.GuestRunner} runs a user's JavaScript or
 * Python file.
 */
package dev.mom.polyglot;
