/**
 * The {@code mom} command. Start with {@code Main}, which picks a {@code Command} and turns its
 * failures into exit statuses. Each subcommand is one class, and those that run a script share
 * {@code ScriptRunner}.
 */
package dev.mom.cli;
