/**
 * The built-ins that read, make and save data. Start at {@code FileBuiltins} for the readers, and
 * at {@code DatasetBuiltins} for {@code dataset}. The parsing itself is in {@link dev.mom.data}.
 */
package dev.mom.engine.library.data;
