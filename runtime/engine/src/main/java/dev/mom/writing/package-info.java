/**
 * Safe ways to write, which the engine, the reports and the command share. {@link
 * dev.mom.writing.WholeFile} never leaves half a file, and {@link dev.mom.writing.Markup} keeps a
 * user's text from being read as HTML. They are not part of the public API.
 */
package dev.mom.writing;
