/**
 * Generates the bytecode of loops, as scalar and as Vector API code that give the same bits. Start
 * with {@link LoopBody}, the instructions of one loop, and {@link LoopEmitter}, which writes them
 * out. {@link RowDots}, {@link RowSums} and {@link ProductBlock} generate the inner loops of matrix
 * products.
 */
package dev.mom.kernel.bytecode;
