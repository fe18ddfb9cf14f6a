package dev.mom.problem.network;

import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.BiConsumer;

/** The losses of a block of rows, from the network's outputs for them. It serves one thread. */
interface RowLosses {
  /**
   * Replaces the outputs with the slopes of the losses in them, times a scale.
   *
   * @return the sum of the losses if {@code wantsSum}, as that takes longer
   */
  double toSlopes(double[] outputs, int[] rows, double scale, boolean wantsSum);

  /** Half the squared error of a single output. */
  static RowLosses squared(double[] targets) {
    return (outputs, rows, scale, wantsSum) -> {
      double squares = 0;
      for (int i = 0; i < rows.length; i++) {
        double error = outputs[i] - targets[rows[i]];
        squares += error * error;
        outputs[i] = error * scale;
      }
      return squares / 2;
    };
  }

  /** The cross-entropy of the softmax of the outputs. Each target is the position of a class. */
  final class CrossEntropy implements RowLosses {
    /** Up to this size, the exponentials of outputs and their ratios are far from overflowing. */
    private static final double LARGEST_PLAIN_OUTPUT = 300;

    private final double[] targets;
    private final int classes;
    private final BiConsumer<double[], double[]> exponential;

    /** The exponentials of the outputs. */
    private final double[] odds;

    // For each row.
    private final int[] rights;
    private final double[] owns;
    private final double[] sums;
    private final double[] factors;

    CrossEntropy(double[] targets, Layers layers, int count, Budget budget) {
      this.targets = targets;
      classes = layers.outputs();
      odds = new double[count * classes];
      rights = new int[count];
      owns = new double[count];
      sums = new double[count];
      factors = new double[count];
      exponential = layers.exponential(odds.length).prepareWriting(budget);
    }

    @Override
    public double toSlopes(double[] outputs, int[] rows, double scale, boolean wantsSum) {
      findOdds(outputs);
      // The other classes are summed apart, so that a tiny loss keeps its digits.
      for (int i = 0; i < rows.length; i++) {
        rights[i] = i * classes + (int) targets[rows[i]];
        owns[i] = odds[rights[i]];
        odds[rights[i]] = 0;
      }
      sumOdds();
      double losses = 0;
      for (int i = 0; i < rows.length; i++) {
        double own = owns[i];
        double others = sums[i];
        if (wantsSum) {
          losses += loss(own, others, outputs[rights[i]]);
        }
        odds[rights[i]] = -others;
        factors[i] = scale / (own + others);
      }
      for (int each = 0; each < classes; each++) {
        for (int i = 0, at = each; i < factors.length; i++, at += classes) {
          outputs[at] = odds[at] * factors[i];
        }
      }
      return losses;
    }

    /**
     * log(1 + others / own). Goldberg's correction for the rounding of the sum is several times as
     * fast as {@link Math#log1p}.
     */
    private static double loss(double own, double others, double ownOutput) {
      double ratio = others / own;
      if (ratio == Double.POSITIVE_INFINITY) {
        return Math.log(others) - ownOutput;
      }
      double sum = 1 + ratio;
      return sum == 1 ? ratio : Math.log(sum) * (ratio / (sum - 1));
    }

    /**
     * Replaces moves of the outputs with the moves of the slopes that they cause, times a scale.
     */
    void toCurvatures(double[] outputs, double[] moves, double scale) {
      findOdds(outputs);
      sumOdds();
      for (int from = 0; from < odds.length; from += classes) {
        double total = sums[from / classes];
        double mean = 0;
        for (int at = from; at < from + classes; at++) {
          mean += odds[at] / total * moves[at];
        }
        for (int at = from; at < from + classes; at++) {
          moves[at] = scale * odds[at] / total * (moves[at] - mean);
        }
      }
    }

    private void findOdds(double[] outputs) {
      for (double output : outputs) {
        if (Math.abs(output) > LARGEST_PLAIN_OUTPUT) {
          lowerEachRowByItsLargest(outputs);
          break;
        }
      }
      exponential.accept(outputs, odds);
    }

    private void lowerEachRowByItsLargest(double[] outputs) {
      for (int from = 0; from < odds.length; from += classes) {
        double largest = outputs[from];
        for (int at = from + 1; at < from + classes; at++) {
          largest = Math.max(largest, outputs[at]);
        }
        for (int at = from; at < from + classes; at++) {
          outputs[at] -= largest;
        }
      }
    }

    /** The rows are the inner loop, as a loop over a few classes is mostly overhead. */
    private void sumOdds() {
      Arrays.fill(sums, 0);
      for (int each = 0; each < classes; each++) {
        for (int i = 0, at = each; i < sums.length; i++, at += classes) {
          sums[i] += odds[at];
        }
      }
    }
  }
}
