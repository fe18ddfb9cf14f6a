package dev.mom.engine.trace;

import dev.mom.engine.value.Context;
import dev.mom.work.Budget;
import org.jspecify.annotations.Nullable;

/** The interpreter as this package needs it. A method outlives the run that defined it. */
public interface ContextFactory {
  /** A context for calling a script's functions under a budget, and perhaps in a trace. */
  Context open(Budget budget, @Nullable Tracer tracer);
}
