package dev.mom.certificate.guarantee;

import dev.mom.certificate.check.guarantee.GuaranteeClaim;
import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.guarantee.Interpolant.Sample;
import dev.mom.certificate.sdp.ShortVectors;
import dev.mom.graph.Node;
import dev.mom.problem.Problem;
import dev.mom.problem.objective.GraphProblem;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A member of a claim's class, and a run of the claim's method on it. */
public final class WorstCase {
  /** By this share, rounding may take a given measure past 1. */
  private static final double SLACK = 1e-7;

  private final GuaranteeClaim claim;
  private final OraclePath path;
  private final List<Interpolant> terms;
  private final double[][] vectors;
  private final double[] values;
  private final double given;
  private final double measure;

  /** Takes over the path's vectors, and replaces each answer by the function's own. */
  WorstCase(GuaranteeClaim claim, List<Interpolant> terms, double[][] vectors, Budget budget) {
    this.claim = claim;
    this.terms = terms;
    this.vectors = vectors;
    path = claim.path();
    values = new double[path.size()];
    for (int i = 0; i < path.size(); i++) {
      budget.poll();
      if (path.get(i).origin() == Origin.ANSWER) {
        answer(i);
      } else if (path.get(i).origin() == Origin.ERROR) {
        double allowed =
            path.relativeError() * Math.sqrt(ShortVectors.dot(vectors[i - 1], vectors[i - 1]));
        double length = Math.sqrt(ShortVectors.dot(vectors[i], vectors[i]));
        ShortVectors.scale(length > allowed ? allowed / length : 1, vectors[i]);
      }
    }
    double[][] gram = new double[vectors.length][];
    Arrays.setAll(
        gram,
        i ->
            Arrays.stream(vectors)
                .mapToDouble(other -> ShortVectors.dot(vectors[i], other))
                .toArray());
    given = evaluated(claim.given(), gram).max().orElseThrow();
    measure = evaluated(claim.of(), gram).min().orElseThrow();
  }

  private void answer(int index) {
    FreeVector call = path.get(index);
    Interpolant term = terms.get(call.term());
    double step = -call.point().get(index).rounded();
    double[] point = at(call.point(), vectors);
    if (step != 0) {
      double[] before = ShortVectors.add(point, step, vectors[index]);
      point = term.prox(before, step);
      vectors[index] = ShortVectors.times(1 / step, ShortVectors.add(before, -1, point));
    }
    Sample sample = term.at(point);
    values[index] = sample.f();
    if (step == 0 && index >= path.hidden()) {
      vectors[index] = sample.g();
    }
  }

  static double[] at(RationalVector combination, double[][] vectors) {
    double[] sum = new double[vectors[0].length];
    for (int i = 0; i < combination.length(); i++) {
      ShortVectors.add(sum, combination.get(i).rounded(), vectors[i]);
    }
    return sum;
  }

  private DoubleStream evaluated(PathMeasure which, double[][] gram) {
    return which.forms().stream().mapToDouble(form -> form.evaluate(values, gram));
  }

  double given() {
    return given;
  }

  /** The measure that the run reaches. It is -inf if the run breaks what is given. */
  public double reached() {
    return given <= 1 + SLACK && Double.isFinite(measure)
        ? measure / Math.max(1, given)
        : Double.NEGATIVE_INFINITY;
  }

  /** The function as a problem. Empty if a plain run on one cannot repeat this run. */
  public Optional<Problem> problem() {
    int last = terms.size() - 1;
    boolean hasPenalty = last > 0 || IntStream.range(0, path.size()).anyMatch(this::isProx);
    boolean hasGradient = last > 0 || !hasPenalty;
    if (last > 1
        || claim.runs().size() > 1
        || !path.behind(claim.runs().get(0)).stream().allMatch(this::isOfPlainRun)) {
      return Optional.empty();
    }
    Node x = Node.input(vectors[0].length);
    InterpolantGraph first = new InterpolantGraph(terms.get(0));
    GraphProblem.Builder problem =
        GraphProblem.builder(
                at(claim.runs().get(0).get(0), vectors),
                x,
                hasGradient ? first.value(x) : Node.ZERO)
            .gradient(hasGradient ? first.gradient(x) : Node.ZERO.filled(x.shape()))
            .minimum(Arrays.stream(values, 1, path.hidden()).sum())
            .minimizer(vectors[0]);
    FunctionClass members = path.terms().get(0);
    if (hasGradient && Interpolant.hasCurvatures(members)) {
      double mu = Objects.requireNonNull(members.parameters().get("mu"));
      problem.smoothness(Objects.requireNonNull(members.parameters().get("L")));
      if (mu >= 0) {
        problem.mu(mu);
      }
    }
    return Optional.of(
        (hasPenalty ? problem.penalty(new InterpolantGraph(terms.get(last))) : problem).build());
  }

  private boolean isProx(int index) {
    return path.get(index).point().has(index) && index >= path.hidden();
  }

  private boolean isOfPlainRun(int index) {
    FreeVector vector = path.get(index);
    return vector.origin() == Origin.START
        || (vector.origin() == Origin.ANSWER
            && vector.term() == (isProx(index) ? terms.size() - 1 : 0));
  }
}
