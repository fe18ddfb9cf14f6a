package dev.mom.problem.objective;

import static dev.mom.graph.Node.literal;

import dev.mom.graph.Elementary;
import dev.mom.graph.Node;
import dev.mom.graph.Op;

/** What a row of data costs, as a function of its margin a'x. */
enum Loss {
  /** Half the squared error. */
  SQUARED {
    @Override
    Terms at(Node margins, Node targets) {
      Node errors = margins.minus(targets);
      return new Terms(errors.times(errors).times(literal(0.5)), errors, Node.ONE);
    }
  },

  /** log(1 + exp(-y a'x)), for labels y of +1 and -1. */
  LOGISTIC {
    @Override
    Terms at(Node margins, Node labels) {
      Node signed = margins.times(labels);
      Node size = signed.map(Op.ABS);
      Node tail = size.map(Op.NEGATE).map(Op.EXP);
      Node sum = tail.plus(literal(1));
      Node share = literal(1).over(sum);
      // The second term restores what the sum has lost of a small tail.
      Node log = tail.minus(sum.minus(literal(1))).timesPlus(share, Elementary.scaledLog(1, sum));
      Node wrong = Elementary.bySign(signed, literal(1), tail).times(share);
      return new Terms(
          Elementary.bySign(signed, size, literal(0)).plus(log),
          wrong.times(labels).map(Op.NEGATE),
          tail.times(share).times(share));
    }
  };

  /** The rows' losses, and their first and second derivatives in the margins. */
  record Terms(Node losses, Node slopes, Node curvatures) {}

  abstract Terms at(Node margins, Node targets);
}
