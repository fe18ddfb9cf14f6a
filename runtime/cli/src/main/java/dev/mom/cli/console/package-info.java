/**
 * What every subcommand needs of the terminal: output, error messages, a progress bar and Ctrl-C.
 * Start with {@code Console}.
 */
package dev.mom.cli.console;
