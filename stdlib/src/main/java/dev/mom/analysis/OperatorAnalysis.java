package dev.mom.analysis;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.Step;
import dev.mom.analysis.wide.WideMatrix;
import dev.mom.method.Tuning;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * How fast a linear method finds a zero of a linear operator. Each eigenvalue is a mode, as on a
 * quadratic, but it may be complex. Where there are many zeros, the rate is that towards their set.
 *
 * @param rate the largest modulus of a root
 */
public record OperatorAnalysis(double rate, List<ModeRoot> roots) {
  /** A root of the mode of one eigenvalue. Of two conjugate eigenvalues, one stands for both. */
  public record ModeRoot(Complex_F64 eigenvalue, Complex_F64 root) {}

  /** The roots are found in doubles, so one this near the unit circle may lie on it. */
  private static final double ROUNDING = 1e-12;

  /** Computed null vectors whose cosine is below this may be at a right angle. */
  private static final double RIGHT_ANGLE = 1e-8;

  /** A special first step or two cannot make a run diverge, but a longer schedule can. */
  private static final int MOST_FIRST_STEPS = 2;

  public static OperatorAnalysis of(OperatorProblem problem, Tuning tuning, Budget budget) {
    DMatrixRMaj matrix = problem.matrix();
    SettledForm form = new SettledForm(tuning, budget);
    if (form.warmUp() > MOST_FIRST_STEPS || form.comesToRest()) {
      throw Refusal.ofArgument(
          "tuning", "on an operator, only a constant tuning is analysed", "`run` takes a schedule");
    }
    int nullity = OperatorProblem.nullity(matrix);
    budget.poll();
    if (problem.minimizer(budget).isEmpty() || (nullity > 0 && drifts(matrix, nullity))) {
      throw Refusal.ofArgument(
          "problem", "this operator has no zero that a method's iterates could settle at");
    }
    List<Complex_F64> eigenvalues = new ArrayList<>(eigenvalues(matrix));
    eigenvalues.sort(Comparator.comparingDouble(Complex_F64::getMagnitude));
    List<ModeRoot> roots = new ArrayList<>();
    if (nullity > 0) {
      // Along the set of zeros x stays where it is, which is a root at 1 that does no harm.
      Complex_F64 zero = new Complex_F64(0, 0);
      roots(form.steady(), zero).stream()
          .sorted(Comparator.comparingDouble(root -> Math.hypot(root.real - 1, root.imaginary)))
          .skip(form.leaks() ? 0 : 1)
          .forEach(root -> roots.add(new ModeRoot(zero, root)));
    }
    for (Complex_F64 eigenvalue : eigenvalues.subList(nullity, eigenvalues.size())) {
      budget.poll();
      if (eigenvalue.imaginary >= 0) {
        roots(form.steady(), eigenvalue).forEach(root -> roots.add(new ModeRoot(eigenvalue, root)));
      }
    }
    double rate = roots.stream().mapToDouble(it -> it.root().getMagnitude()).max().orElse(0);
    return new OperatorAnalysis(Math.abs(rate - 1) <= ROUNDING ? 1 : rate, roots);
  }

  /** The step on a mode's plane, where a complex eigenvalue scales and rotates. */
  private static List<Complex_F64> roots(Step step, Complex_F64 eigenvalue) {
    double re = eigenvalue.real;
    double im = eigenvalue.imaginary;
    DMatrixRMaj mode =
        new DMatrixRMaj(im == 0 ? new double[][] {{re}} : new double[][] {{re, -im}, {im, re}});
    DMatrixRMaj plane = CommonOps_DDRM.identity(mode.numRows);
    DMatrixRMaj fromState = kron(step.c(), plane);
    DMatrixRMaj points = fromState;
    // Each call's point may read the answers of the calls before it.
    for (int call = 1; call < step.gradients(); call++) {
      DMatrixRMaj next = fromState.copy();
      CommonOps_DDRM.multAdd(kron(step.d(), mode), points, next);
      points = next;
    }
    DMatrixRMaj loop = kron(step.a(), plane);
    CommonOps_DDRM.multAdd(kron(step.b(), mode), points, loop);
    return eigenvalues(loop);
  }

  /** Whether the matrix's range meets its null space, so that x is pushed along the zeros. */
  private static boolean drifts(DMatrixRMaj matrix, int nullity) {
    DMatrixRMaj right = SingularOps_DDRM.nullspaceSVD(matrix.copy(), nullity);
    DMatrixRMaj left =
        SingularOps_DDRM.nullspaceSVD(CommonOps_DDRM.transpose(matrix, null), nullity);
    DMatrixRMaj cosines = CommonOps_DDRM.multTransA(left, right, null);
    return MatrixFeatures_DDRM.rank(cosines, RIGHT_ANGLE) < nullity;
  }

  private static List<Complex_F64> eigenvalues(DMatrixRMaj matrix) {
    EigenDecomposition_F64<DMatrixRMaj> solver =
        DecompositionFactory_DDRM.eig(matrix.numRows, false, false);
    if (!solver.decompose(matrix.copy())) {
      throw new Refusal("the search for eigenvalues did not converge", "use `run` instead");
    }
    return IntStream.range(0, matrix.numRows).mapToObj(solver::getEigenvalue).toList();
  }

  private static DMatrixRMaj kron(WideMatrix wide, DMatrixRMaj block) {
    DMatrixRMaj matrix = new DMatrixRMaj(wide.rows(), wide.columns());
    for (int i = 0; i < wide.rows(); i++) {
      for (int j = 0; j < wide.columns(); j++) {
        matrix.set(i, j, wide.get(i, j).doubleValue());
      }
    }
    return CommonOps_DDRM.kron(matrix, block, null);
  }

  public boolean isStable() {
    return rate < 1;
  }

  public double efold() {
    return isStable() ? 1 / (1 - rate) : Double.POSITIVE_INFINITY;
  }
}
