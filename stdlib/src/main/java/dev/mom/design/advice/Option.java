package dev.mom.design.advice;

import dev.mom.analysis.GmmForm;
import dev.mom.design.GmmSubfamily;

/**
 * A tuning and its expected gap. Nesterov's shape is the frameworks', which report the look-ahead
 * point.
 */
public record Option(GmmSubfamily shape, GmmForm form, double gap) {
  /** Whether the frameworks' SGD takes exactly these steps. */
  public boolean exports() {
    return shape != GmmSubfamily.GMM;
  }
}
