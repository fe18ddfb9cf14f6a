package dev.mom.engine.library;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.value.Kind;
import java.util.List;

/** Choosing a tuning. */
final class DesignBuiltins {
  private static final Builtin FRONTIER =
      Builtin.named("frontier")
          .doc(
              "The least value of a measure at each speed or faster: a table of efold, value, the"
                  + " method's parameters and reachable. A speed out of reach has the value inf.")
          .param("problem", Kind.PROBLEM, "A quadratic, or any problem with a known mu and L.")
          .param("method", Kind.FUNCTION, "A linear method, such as heavy_ball.")
          .optional(
              "measure",
              Kind.FUNCTION,
              "Gives a number for an analysis, or beyond quadratics for a certificate. The default"
                  + " is a -> a.hinf_squared.")
          .optional("efolds", Kind.VECTOR, "The speeds, as steps per e-fold.")
          .optional(
              "points",
              Kind.COUNT,
              "Or how many speeds to take, from the method's fastest to 2 kappa. The default is "
                  + FrontierTable.POINTS
                  + ".")
          .optional("noise", Kind.NOISE, "The gradient's error: gaussian() unless given.")
          .optional(
              "vary",
              Kind.RECORD,
              "Ranges, as in {lr: [1e-4, 1]}. Only a method outside GMM needs them.")
          .example("frontier(quadratic(mu: 1, L: 100), gd, efolds: [10, 60]).value", "[inf, 0.5]")
          .body(call -> new FrontierTable(call).compute());

  static final List<Builtin> ALL = List.of(FRONTIER);

  private DesignBuiltins() {}
}
