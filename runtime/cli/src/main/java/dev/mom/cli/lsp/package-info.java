/**
 * {@code mom lsp}, the language server for editors. It translates between the protocol and {@code
 * dev.mom.tools}, which does the work. Start with {@code Server}, then {@code TextService}.
 */
package dev.mom.cli.lsp;
