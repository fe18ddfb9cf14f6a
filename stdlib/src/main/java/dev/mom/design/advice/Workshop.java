package dev.mom.design.advice;

import dev.mom.method.Tuning;

/** What a recommendation needs from the language, in which the methods are written. */
public interface Workshop {
  Tuning tuning(Option option);

  boolean isCertified(Option option);
}
