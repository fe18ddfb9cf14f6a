package dev.mom.analysis.tail;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.moment.ModalNoise;
import dev.mom.analysis.moment.ModalProblem;
import dev.mom.analysis.moment.SquaredNormals;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.Vectors;
import dev.mom.noise.Covariances;
import dev.mom.noise.Noise;
import dev.mom.problem.Spectrum;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/** The exact law of x[0]..x[steps] under Gaussian noise. S is their sum of f - f*. */
public final class FiniteHorizon {
  /** Modes that the noise couples form one system, whose cost grows as the cube of its size. */
  private static final int MOST_COUPLED = 100;

  final long steps;
  final List<GaussianChain> chains = new ArrayList<>();
  private final ModalProblem setting;
  private final ChainBuilder builder;

  /** Every term of the noise is Gaussian. */
  public FiniteHorizon(
      ModalProblem setting, Noise noise, SettledForm linear, long steps, Budget budget) {
    this.setting = setting;
    this.steps = steps;
    ModalNoise modal = setting.noise();
    builder =
        new ChainBuilder(
            linear, setting.measure(), modal.correlations(), modal.isBiased(), steps, budget);
    if (!modal.splits()) {
      addCoupled(noise, budget);
    } else if (modal.isIsotropic() && !builder.keepsConstants()) {
      addModes(budget);
    } else {
      addCoordinates(budget);
    }
  }

  /**
   * Rotating the coordinates of one eigenvalue changes no measure, so each gets an equal share of
   * the start's error.
   */
  private void addModes(Budget budget) {
    Spectrum spectrum = setting.spectrum();
    double[] distances = setting.problem().startDistances(budget);
    for (int mode = 0; mode < spectrum.size(); mode++) {
      double[] start = {distances[mode] / Math.sqrt((double) spectrum.count(mode)), 0, 0, 0};
      add(mode, 0, List.of(new GaussianChain.Start(start, spectrum.count(mode))), budget);
    }
  }

  private void addCoordinates(Budget budget) {
    Spectrum spectrum = setting.spectrum();
    IntFunction<double[]> inputs = inputs(budget);
    for (int mode = 0, at = 0; mode < spectrum.size(); mode++) {
      long alike = setting.noise().isIsotropic() ? spectrum.count(mode) : 1;
      for (long done = 0; done < spectrum.count(mode); done += alike, at += (int) alike) {
        List<GaussianChain.Start> starts = new ArrayList<>();
        for (int from = at, to = at; from < at + alike; from = to) {
          double[] start = inputs.apply(from);
          while (to < at + alike && Arrays.equals(inputs.apply(to), start)) {
            to++;
          }
          budget.reserve(80);
          starts.add(new GaussianChain.Start(start, to - from));
        }
        add(mode, at, starts, budget);
      }
    }
  }

  private IntFunction<double[]> inputs(Budget budget) {
    IntFunction<ModalProblem.Inputs> inputs = setting.inputs(budget);
    return i -> {
      ModalProblem.Inputs given = inputs.apply(i);
      return new double[] {given.error(), given.one(), given.bias(), given.minimizer()};
    };
  }

  private void add(int mode, int coordinate, List<GaussianChain.Start> starts, Budget budget) {
    DMatrixRMaj[] factors =
        Arrays.stream(setting.noise().variances(coordinate))
            .mapToObj(variance -> CommonOps_DDRM.diag(Math.sqrt(variance)))
            .toArray(DMatrixRMaj[]::new);
    double[] eigenvalue = {setting.spectrum().eigenvalue(mode)};
    chains.add(builder.build(eigenvalue, factors, starts, budget));
  }

  private void addCoupled(Noise noise, Budget budget) {
    int dim = setting.problem().dim();
    if (dim > MOST_COUPLED) {
      throw new Refusal(
          "under a covariance that couples the modes, the tails take at most "
              + MOST_COUPLED
              + " unknowns, but this problem has "
              + dim,
          "a covariance that is diagonal in the problem's eigenvectors has no such limit");
    }
    IntFunction<double[]> inputs = inputs(budget);
    double[] start = new double[dim * ChainBuilder.INPUTS];
    Arrays.setAll(start, i -> inputs.apply(i / ChainBuilder.INPUTS)[i % ChainBuilder.INPUTS]);
    DMatrixRMaj[] factors =
        noise.gaussianTerms().orElseThrow().stream()
            .map(term -> factor(term, dim, budget))
            .toArray(DMatrixRMaj[]::new);
    List<GaussianChain.Start> starts = List.of(new GaussianChain.Start(start, 1));
    chains.add(builder.build(setting.eigenvalues(budget), factors, starts, budget));
  }

  private DMatrixRMaj factor(Noise.Gaussian term, int dim, Budget budget) {
    if (term.covariance().isEmpty()) {
      return CommonOps_DDRM.diag(Vectors.filled(dim, Math.sqrt(term.variance() / dim)));
    }
    Matrix own = Covariances.factor(term.covariance().get(), budget);
    double[][] columns = new double[dim][dim];
    for (int j = 0; j < dim; j++) {
      int column = j;
      Arrays.setAll(columns[j], row -> own.get(row, column));
    }
    return CommonOps_DDRM.transpose(
        new DMatrixRMaj(setting.problem().toModes(columns, budget)), null);
  }

  /** log E exp(t S). */
  public double cumulant(double t, Budget budget) {
    double sum = 0;
    for (GaussianChain chain : chains) {
      if (t != 0 && Double.isFinite(sum)) {
        RiccatiSegment whole = chain.whole(steps, t, budget);
        for (GaussianChain.Start start : chain.starts()) {
          sum += start.copies() * whole.from(start.state());
        }
      }
    }
    return sum;
  }

  /** E f(x[0]) - f*. */
  public double startingGap() {
    double sum = 0;
    for (GaussianChain chain : chains) {
      DMatrixRMaj spread = GaussianTransition.product(chain.output(), chain.into(0).spread());
      for (GaussianChain.Start start : chain.starts()) {
        double[] mean = meanOutput(chain, chain.into(0), start).data;
        sum += start.copies() * (Vectors.dot(mean, mean) + Vectors.dot(spread.data, spread.data));
      }
    }
    return sum;
  }

  private static DMatrixRMaj meanOutput(
      GaussianChain chain, GaussianTransition move, GaussianChain.Start start) {
    return GaussianTransition.product(
        chain.output(), GaussianTransition.product(move.drift(), new DMatrixRMaj(start.state())));
  }

  /** The law of f - f* at the last step, where the noise couples the modes. */
  public SquaredNormals lastIterate(Budget budget) {
    GaussianChain chain = chains.get(0);
    GaussianTransition whole = chain.whole(steps, 0, budget).move();
    DMatrixRMaj spread = GaussianTransition.product(chain.output(), whole.spread());
    SingularValueDecomposition_F64<DMatrixRMaj> svd =
        DecompositionFactory_DDRM.svd(true, false, true);
    if (!svd.decompose(spread)) {
      throw new Refusal("the iterate's covariance could not be decomposed");
    }
    DMatrixRMaj means =
        GaussianTransition.product(
            svd.getU(null, true), meanOutput(chain, whole, chain.starts().get(0)));
    int dim = means.numRows;
    return new SquaredNormals(
        Arrays.stream(svd.getSingularValues(), 0, dim).map(x -> x * x).toArray(),
        Vectors.filled(dim, 1),
        Arrays.stream(means.data).map(x -> x * x).toArray());
  }
}
