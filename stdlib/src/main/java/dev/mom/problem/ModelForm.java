package dev.mom.problem;

import java.util.Optional;

/**
 * What it takes to build a {@link Model} in another framework, beside the shapes of its parts.
 *
 * @param activation the hidden layers', by its name in PyTorch
 */
public record ModelForm(RowLoss loss, Optional<String> activation, Ridge ridge) {
  /** What a row of data costs. */
  public enum RowLoss {
    HALF_SQUARED_ERROR,
    LOGISTIC,
    CROSS_ENTROPY
  }
}
