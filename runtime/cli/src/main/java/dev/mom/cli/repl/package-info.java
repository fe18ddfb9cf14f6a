/**
 * {@code mom repl}. Start with {@code Repl}, which runs one entry. Entries come from {@code Prompt}
 * at a terminal, and otherwise from {@code PipedEntries}.
 */
package dev.mom.cli.repl;
