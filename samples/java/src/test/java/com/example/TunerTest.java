package com.example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mom.MomException;
import org.junit.jupiter.api.Test;

class TunerTest {
  private static double[] minimize(String tuning) {
    try (Tuner tuner = new Tuner()) {
      return tuner.minimize(
          x -> (Math.pow(x[0] - 3, 2) + 100 * Math.pow(x[1] + 1, 2)) / 2,
          x -> new double[] {x[0] - 3, 100 * (x[1] + 1)},
          new double[2],
          tuning);
    }
  }

  @Test
  void findsTheMinimum() {
    assertArrayEquals(new double[] {3, -1}, minimize("rs_hb"), 1e-8);
  }

  @Test
  void aTuningThatDivergesIsAnError() {
    assertThrows(MomException.class, () -> minimize("gd(alpha: 1)"));
  }

  @Test
  void theEngineBringsNoGraalVm() {
    assertNull(ClassLoader.getSystemResource("org/graalvm/polyglot/Context.class"));
  }
}
