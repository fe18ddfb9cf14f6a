package dev.mom.problem.network;

import static dev.mom.graph.Node.literal;

import dev.mom.graph.Elementary;
import dev.mom.graph.Node;
import dev.mom.graph.Op;

/** What a hidden unit makes of its weighted sum. Each is as in PyTorch. */
public enum Activation {
  /** max(z, 0), with the slope 0 at 0. */
  RELU {
    @Override
    Terms at(Node z) {
      Node isOff = Node.apply(Op.LESS_OR_EQUAL, z, literal(0));
      return new Terms(isOff.select(literal(0), z), isOff.select(literal(0), literal(1)));
    }
  },

  TANH {
    @Override
    Terms at(Node z) {
      Node value = z.map(Op.TANH);
      return new Terms(value, literal(1).minus(value.times(value)));
    }
  },

  /** z times the normal distribution function of z, and not its approximation by tanh. */
  GELU {
    @Override
    Terms at(Node z) {
      Node bell = z.times(z).times(literal(-0.5)).map(Op.EXP);
      Node u = literal(1).over(z.map(Op.ABS).plus(literal(TAIL_CENTER)));
      Node t = u.timesPlus(literal(-2 * TAIL_CENTER), literal(1));
      Node tail = Elementary.polynomial(NORMAL_TAIL, t).times(u).times(bell);
      Node below = Elementary.bySign(z, tail, literal(1).minus(tail));
      Node density = bell.times(literal(1 / Math.sqrt(2 * Math.PI)));
      return new Terms(z.times(below), z.timesPlus(density, below));
    }
  };

  /** The c in t = (z - c) / (z + c), which takes all positive z to between -1 and 1. */
  private static final double TAIL_CENTER = 5;

  /**
   * A Chebyshev fit in t, good to 2e-17 and with the highest power first, of (z + c) exp(z^2 / 2)
   * times the chance that a standard normal number is above z.
   */
  private static final double[] NORMAL_TAIL = {
    -1.419192206432849e-10,
    -7.842796372949199e-10,
    1.3221029721513332e-09,
    9.268659041926676e-09,
    -7.0680456762835304e-09,
    -6.740161180882785e-08,
    3.87533092545406e-08,
    4.3345610196177315e-07,
    -3.337060351091711e-07,
    -2.768861633384181e-06,
    3.979457180806132e-06,
    1.6680843519646194e-05,
    -4.976236467508187e-05,
    -5.937558516344277e-05,
    0.0005448989774454378,
    -0.0007978694284287859,
    -0.002993376760347635,
    0.02079506680331947,
    -0.06911863870695671,
    0.16502036617018967,
    -0.31353315667128584,
    0.49530561596998063,
    -0.6653825028900568,
    0.769193049750063
  };

  record Terms(Node values, Node slopes) {}

  abstract Terms at(Node z);
}
