package dev.mom.certificate.cycle;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.kernel.CompiledFunction;
import dev.mom.problem.Problem;
import dev.mom.problem.objective.GraphProblem;
import dev.mom.work.Budget;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.complex.Complex;

/** A function with its minimum of 0 at 0, as a value and a gradient at the input x. */
record CycleFunction(Node x, Node value, Node gradient) {
  /**
   * The function with curvatures from mu to L that has an orbit's gradients, in 2 or 3 dimensions.
   */
  static CycleFunction of(Orbit orbit, int dim, double mu, double smoothness) {
    Complex corner = orbit.corner(mu, smoothness);
    Node x = Node.input(dim);
    Polygon polygon = new Polygon(orbit.period(), corner.getReal(), corner.getImaginary());
    Node planar = Node.call(polygon, 2, x);
    Node nearest = dim == 2 ? planar : Node.concat(List.of(planar, Node.ZERO));
    Node bend = nearest.dot(x.minus(nearest.times(0.5)));
    return new CycleFunction(
        x,
        x.dot(x).times(mu / 2).plus(bend.times(smoothness - mu)),
        x.times(mu).plus(nearest.times(smoothness - mu)));
  }

  /** Adds weight / 2 times the square of how far normal x is above a positive level. */
  CycleFunction withRamp(double weight, double[] normal, double level) {
    Node excess = Node.apply(Op.MAX, x.dot(Node.data(normal)).plus(-level), Node.ZERO);
    return new CycleFunction(
        x,
        value.plus(excess.times(excess).times(weight / 2)),
        gradient.plus(Node.data(normal).times(excess.times(weight))));
  }

  UnaryOperator<double[]> compiledGradient(Budget budget) {
    return new CompiledFunction(x, gradient).prepare(budget);
  }

  Problem from(double[] start, double mu, double smoothness) {
    return GraphProblem.builder(start, x, value)
        .gradient(gradient)
        .mu(mu)
        .smoothness(smoothness)
        .minimum(0)
        .minimizer(new double[start.length])
        .build();
  }
}
