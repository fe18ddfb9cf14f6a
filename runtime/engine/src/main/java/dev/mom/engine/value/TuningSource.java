package dev.mom.engine.value;

import org.jspecify.annotations.Nullable;

/** A tuning, or what gives one once the problem is known, such as {@code rhb(0.9)}. */
public interface TuningSource {
  /** The name that tables and legends show. */
  String name();

  /** The tuning for a problem. Refuses if it needs a problem and gets none. */
  TuningValue on(@Nullable ProblemValue problem, Context context);
}
