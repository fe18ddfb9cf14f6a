/**
 * Lays out the library's manual for {@code mom doc}, the REPL and editors. Start with {@code
 * TerminalManual}. {@code MarkdownManual} also writes docs/library.md.
 */
package dev.mom.cli.manual;
