/**
 * What the REPL, the language server, the formatter and {@code mom doc} need from the engine. Start
 * with {@link dev.mom.tools.Draft}, a script that is being edited. {@link dev.mom.tools.Notebook}
 * runs the REPL's entries, and {@link dev.mom.tools.Manual} holds the library's docs.
 */
package dev.mom.tools;
