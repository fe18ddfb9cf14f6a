package dev.mom.problem;

import dev.mom.linalg.RowBlock;

/** What a row of data costs, as a function of its margin a'x. */
enum Loss {
  /** Half the squared error. */
  SQUARED {
    @Override
    double slopes(RowBlock block, double[] targets, double scale) {
      double[] margins = block.weights();
      double sum = 0;
      for (int i = 0; i < block.count(); i++) {
        double error = margins[i] - targets[block.row(i)];
        sum += error * error;
        margins[i] = error * scale;
      }
      return sum / 2;
    }

    @Override
    double curvature(double margin) {
      return 1;
    }
  },

  /** log(1 + exp(-y a'x)), for labels y of +1 and -1. */
  LOGISTIC {
    @Override
    double slopes(RowBlock block, double[] targets, double scale) {
      double[] margins = block.weights();
      double linear = 0;
      // The product of the factors 1 + tail, less 1: one logarithm then serves the whole block.
      double excess = 0;
      for (int i = 0; i < block.count(); i++) {
        double label = targets[block.row(i)];
        double margin = label * margins[i];
        double tail = Math.exp(-Math.abs(margin));
        // A branch on the sign would be mispredicted for every other row.
        double wrong = (double) (Double.doubleToRawLongBits(margin) >>> 63);
        linear -= wrong * margin;
        excess += tail + excess * tail;
        margins[i] = -label * scale * ((tail + wrong * (1 - tail)) / (1 + tail));
      }
      double product = 1 + excess;
      return linear + (product == 1 ? excess : Math.log(product) * (excess / (product - 1)));
    }

    @Override
    double curvature(double margin) {
      double tail = Math.exp(-Math.abs(margin));
      return tail / ((1 + tail) * (1 + tail));
    }
  };

  /** Turns the margins in the block's weights into scaled slopes, and returns the summed loss. */
  abstract double slopes(RowBlock block, double[] targets, double scale);

  abstract double curvature(double margin);
}
