/**
 * Writes a tuning as the keyword arguments of an optimizer in PyTorch, Keras or Optax. Start with
 * {@link ExportBuiltins}.
 */
package dev.mom.engine.library.export;
