package dev.mom.engine.library.design;

import dev.mom.engine.fault.Fault;
import dev.mom.work.Refusal;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs a script's code on numbers that a search chose, and that the code may refuse. */
final class Attempt {
  private Attempt() {}

  /** Empty where the code fails. */
  static <T> Optional<T> of(Supplier<T> work) {
    return orElse(() -> Optional.of(work.get()), failure -> Optional.empty());
  }

  /** A stop of the whole run, as at its time limit, is no failure, and passes through. */
  static <T> T orElse(Supplier<T> work, Function<RuntimeException, T> onFailure) {
    try {
      return work.get();
    } catch (Refusal | Fault failure) {
      if (failure instanceof Fault fault && fault.isStop()) {
        throw fault;
      }
      return onFailure.apply(failure);
    }
  }
}
