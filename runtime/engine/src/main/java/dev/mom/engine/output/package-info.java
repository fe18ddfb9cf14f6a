/**
 * Turns values into text and files. Start with {@code Display}, which is what {@code print} shows,
 * and {@code Save}, which picks a file's format by its extension. Each format has a class of its
 * own.
 */
package dev.mom.engine.output;
