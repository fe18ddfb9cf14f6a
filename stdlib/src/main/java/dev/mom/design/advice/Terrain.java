package dev.mom.design.advice;

import dev.mom.analysis.GmmForm;
import dev.mom.analysis.moment.ModalNoise;
import dev.mom.design.CurvatureRange;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.Vectors;
import dev.mom.noise.Noise;
import dev.mom.noise.NoiseTerm;
import dev.mom.problem.LeastSquares;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.problem.RowProblem;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.Spectrum;
import dev.mom.problem.objective.Problems;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A problem and its noise as a few bands of modes, on which a tuning is judged in microseconds. */
final class Terrain {
  /** Finding all modes of more unknowns, and the noise on each, takes too long for an estimate. */
  static final int MOST_UNKNOWNS = 1000;

  /**
   * Few bands let a search put each at a zero of its swing. Feedback blurs that, and costs more.
   */
  private static final int BANDS = 256;

  private static final int BANDS_WITH_FEEDBACK = 64;

  /** This many rows give the variance of one row's gradient to a few percent. */
  private static final int SAMPLED_ROWS = 4096;

  /** A guess at the unevenness of the rows' curvatures, where they depend on the point. */
  private static final double UNEVENNESS = 3;

  final List<Band> bands = new ArrayList<>();

  /** Of each term of the noise. The last one is that of the minibatches. */
  final double[] correlations;

  /** Whether the modes are the problem's own, at its minimizer, and not a guess from mu and L. */
  final boolean isSurveyed;

  private final Problem problem;
  private final Budget budget;
  private double perRow;
  private double relative;
  private double longestRow = Double.POSITIVE_INFINITY;

  Terrain(Problem problem, Noise noise, CurvatureRange curvatures, Budget budget) {
    this.problem = problem;
    this.budget = budget;
    for (NoiseTerm term : noise.terms()) {
      perRow += term.rowVariance();
      relative += term.relativeVariance();
      if (!(problem instanceof SmoothClass)) {
        term.requireDimension(problem instanceof Quadratic own ? own.unknowns() : problem.dim());
      }
    }
    if (perRow > 0 && !(problem instanceof RowProblem)) {
      throw Refusal.ofArgument(
          "noise", "minibatches need a problem on data, such as least_squares");
    }
    Optional<Quadratic> model = model();
    isSurveyed = model.isPresent();
    Quadratic quadratic = isSurveyed ? model.get() : curvatures.quadratic(mostBands(), budget);
    ModalNoise modal = new ModalNoise(isSurveyed ? noise : evened(noise), quadratic, budget);
    correlations = Arrays.copyOf(modal.correlations(), modal.correlations().length + 1);
    List<Band> modes = modes(quadratic, modal);
    if (!isSurveyed) {
      double each = squaredDistance(curvatures) / mostBands();
      modes.forEach(mode -> mode.start *= each);
    }
    for (Band mode : modes) {
      mode.reads = mode.eigenvalue / modes.get(0).eigenvalue;
      mode.writes = relative * mode.modes / (quadratic.unknowns() * mode.reads);
    }
    if (perRow > 0) {
      addMinibatches(quadratic, modes);
    }
    gather(modes);
  }

  boolean hasMinibatches() {
    return perRow > 0;
  }

  /** Whether the noise grows with the error. */
  boolean feedsBack() {
    return perRow > 0 || relative > 0;
  }

  /** A mode's long-run variance of y, under noise whose variance is 1 in the units of a band. */
  static double response(GmmForm form, double eigenvalue) {
    double u = form.alpha() * eigenvalue;
    double e = 1 - form.beta() + u * form.nu();
    double v = 2 * (2 - e) - u;
    return e > 0 && v > 0
        ? u * (2 - e + 2 * u * form.nu() * (1 + form.nu())) / (e * v)
        : Double.POSITIVE_INFINITY;
  }

  /**
   * A certain bound on the loop gain of minibatches on a quadratic. Noise with the covariance Q
   * comes back as at most Q times the longest row's curvature times the largest response.
   */
  double loopGainBound(GmmForm form) {
    double largest = 0;
    for (double eigenvalue : ((Quadratic) problem).eigenvalues(budget)) {
      largest = Math.max(largest, response(form, eigenvalue) / eigenvalue);
    }
    return perRow * longestRow * largest;
  }

  private int mostBands() {
    return feedsBack() ? BANDS_WITH_FEEDBACK : BANDS;
  }

  private Optional<Quadratic> model() {
    boolean needsVectors = perRow > 0 || !(problem instanceof Quadratic);
    if (problem instanceof SmoothClass || (needsVectors && problem.dim() > MOST_UNKNOWNS)) {
      return Optional.empty();
    }
    try {
      Quadratic model = Problems.localModel(problem, budget);
      return model.spectrum(budget).smallest() > 0 ? Optional.of(model) : Optional.empty();
    } catch (Refusal noModes) {
      return Optional.empty();
    }
  }

  /** The noise with no preferred direction, and with no bias, which no tuning can remove. */
  private static Noise evened(Noise noise) {
    Noise even = Noise.none();
    for (Noise term : noise.terms()) {
      even =
          even.plus(
              term instanceof Noise.Gaussian it
                  ? new Noise.Gaussian(it.variance(), Optional.empty(), List.of(), it.correlation())
                  : term);
    }
    return even;
  }

  private List<Band> modes(Quadratic quadratic, ModalNoise noise) {
    Spectrum spectrum = quadratic.spectrum(budget);
    double[] distances = quadratic.startDistances(budget);
    List<Band> modes = new ArrayList<>();
    budget.reserve(128L * spectrum.size());
    for (int mode = 0, at = 0; mode < spectrum.size(); at += (int) spectrum.count(mode++)) {
      Band band = new Band(spectrum.eigenvalue(mode), spectrum.count(mode), correlations.length);
      band.start = band.eigenvalue * distances[mode] * distances[mode];
      long alike = noise.isIsotropic() ? spectrum.count(mode) : 1;
      for (long done = 0; done < spectrum.count(mode); done += alike) {
        double[] variances = noise.variances(at + (int) done);
        for (int term = 0; term < variances.length; term++) {
          band.variances[term] += alike * variances[term] / band.eigenvalue;
        }
      }
      modes.add(band);
    }
    if (noise.isBiased()) {
      addBias(quadratic, noise, modes);
    }
    return modes;
  }

  private void addBias(Quadratic quadratic, ModalNoise noise, List<Band> modes) {
    double[] error = quadratic.start().clone();
    Vectors.addScaled(-1, quadratic.minimizer(budget).orElseThrow(), error);
    error = quadratic.toModes(error, budget);
    int at = 0;
    for (Band mode : modes) {
      double root = Math.sqrt(mode.eigenvalue);
      mode.start = 0;
      for (int copy = 0; copy < mode.modes; copy++, at++) {
        double offset = -noise.bias(at) / root;
        double start = root * error[at] - offset;
        mode.start += start * start;
        mode.offset += offset * offset;
        mode.cross += start * offset;
      }
    }
  }

  /** From the start to the minimizer. A class of functions has no start, and gets 1. */
  private double squaredDistance(CurvatureRange curvatures) {
    if (problem instanceof SmoothClass) {
      return 1;
    }
    Optional<double[]> minimizer = problem.minimizer(budget);
    Node x = Node.input(problem.dim());
    Node error =
        minimizer.isPresent()
            ? x.minus(Node.data(minimizer.get()))
            : problem.gradient(x).times(1 / Math.sqrt(curvatures.mu() * curvatures.smoothness()));
    return atStart(x, error.times(error).sum());
  }

  /** f at the problem's start. */
  double startingValue() {
    Node x = Node.input(problem.dim());
    return atStart(x, problem.objective(x));
  }

  private double atStart(Node x, Node number) {
    return new CompiledFunction(x, number).apply(problem.start(), budget)[0];
  }

  /** A row's error is taken to grow along each mode as that mode's curvature times f - f* does. */
  private void addMinibatches(Quadratic quadratic, List<Band> modes) {
    double[] point = problem.minimizer(budget).orElse(problem.start());
    double ridge = problem instanceof LeastSquares squares && isSurveyed ? squares.ridge() : 0;
    double spread = UNEVENNESS;
    if (problem instanceof LeastSquares squares) {
      RowLengths lengths = RowLengths.of(squares.features(), budget);
      spread = lengths.unevenness();
      longestRow = relative == 0 ? lengths.largest() : longestRow;
    }
    // In this unit a squared gradient is about as large as f, and so does not overflow.
    double unit = modes.get(0).eigenvalue;
    double[] variances = new double[modes.size()];
    if (isSurveyed) {
      variances = rowSquares(point, gradient -> quadratic.toModes(gradient, budget), unit);
    } else {
      double curvature = modes.stream().mapToDouble(mode -> mode.eigenvalue).sum();
      double total = Arrays.stream(rowSquares(point, gradient -> gradient, unit)).sum();
      Arrays.setAll(variances, i -> total * (modes.get(i).eigenvalue / curvature));
      // For a squared loss, a row's squared gradient over twice its loss is its curvature.
      double far = Arrays.stream(rowSquares(problem.start(), gradient -> gradient, unit)).sum();
      spread *= far == 0 ? 1 : far / (2 * startingValue()) * (unit / curvature);
    }
    for (int i = 0; i < variances.length; i++) {
      Band mode = modes.get(i);
      mode.variances[correlations.length - 1] = perRow * variances[i] * (unit / mode.eigenvalue);
      mode.reads = Math.max(0, 1 - ridge / mode.eigenvalue);
      mode.writes = perRow * spread * mode.reads;
    }
  }

  /** The mean over the rows of each squared component of a row's gradient, over a unit. */
  private double[] rowSquares(double[] point, UnaryOperator<double[]> components, double unit) {
    RowProblem data = (RowProblem) problem;
    Node row = Node.input(1);
    UnaryOperator<double[]> gradient =
        new CompiledFunction(row, data.batchGradient(Node.data(point), row)).prepare(budget);
    int count = Math.min(data.rows(), SAMPLED_ROWS);
    double[] squares = new double[point.length];
    for (int i = 0; i < count; i++) {
      // Multiples of an irrational number fall in step with no pattern in the rows.
      double chosen = count == data.rows() ? i : (i * Math.sqrt(2) % 1) * data.rows();
      double[] entries = components.apply(gradient.apply(new double[] {chosen}));
      for (int j = 0; j < squares.length; j++) {
        squares[j] += entries[j] / unit * entries[j] / count;
      }
    }
    return squares;
  }

  /** The first and the last mode stay apart, as they set the speed and the stability. */
  private void gather(List<Band> modes) {
    double width =
        Math.pow(
            modes.get(modes.size() - 1).eigenvalue / modes.get(0).eigenvalue, 1.0 / mostBands());
    double edge = 0;
    for (int i = 0; i < modes.size(); i++) {
      Band mode = modes.get(i);
      if (modes.size() <= mostBands() || i < 2 || i == modes.size() - 1 || mode.eigenvalue > edge) {
        bands.add(mode);
        edge = mode.eigenvalue * width;
      } else {
        bands.get(bands.size() - 1).absorb(mode);
      }
    }
  }
}
