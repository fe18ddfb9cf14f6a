/**
 * What every long computation needs: a {@link dev.mom.work.Budget} to poll, a {@link
 * dev.mom.work.Refusal} for bad input, {@link dev.mom.work.ParallelTasks} for threads, and {@link
 * dev.mom.work.Simd} to choose between scalar and vector code. Start with the budget.
 */
package dev.mom.work;
