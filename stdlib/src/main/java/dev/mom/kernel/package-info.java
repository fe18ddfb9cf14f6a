/**
 * Compiles an expression graph into fused loops, and runs them. Start with {@link
 * dev.mom.kernel.KernelPlan}, and then {@code TemplatePlan}, which lists the passes of the
 * compiler. A {@link dev.mom.kernel.Kernel} runs a plan step by step, and {@link
 * dev.mom.kernel.CompiledFunction} is the simple case of one function.
 */
package dev.mom.kernel;
