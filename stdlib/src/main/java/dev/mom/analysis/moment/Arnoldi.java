package dev.mom.analysis.moment;

import dev.mom.linalg.Vectors;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** Arnoldi's iteration, for a linear map that is too large to write down. */
final class Arnoldi {
  /** A relative residual that is about as small as rounding in the map allows. */
  private static final double CONVERGED = 1e-13;

  /** A radius is only ever compared with 1, so one that is far from 1 needs few digits. */
  private static final double SHARE_OF_DISTANCE = 1e-4;

  /** The maps here have a few large eigenvalues, and converge in some tens of steps. */
  private static final int MOST_STEPS = 300;

  private final UnaryOperator<double[]> map;
  private final OrthonormalBasis basis = new OrthonormalBasis();
  private final List<double[]> columns = new ArrayList<>();
  private final double length;

  Arnoldi(UnaryOperator<double[]> map, double[] start) {
    this.map = map;
    length = Vectors.norm(start);
    basis.add(start.clone());
  }

  /** Takes one step, and returns how much of the newest image lies outside the space. */
  private double grow() {
    if (columns.size() == MOST_STEPS) {
      throw new Refusal("the second moments did not converge", "use `simulate`");
    }
    double[] image = map.apply(basis.get(columns.size()));
    double size = Vectors.norm(image);
    double[] column = Arrays.copyOf(basis.removeFrom(image), columns.size() + 2);
    double outside = Vectors.norm(image) > CONVERGED * size ? Vectors.norm(image) : 0;
    column[column.length - 1] = outside;
    columns.add(column);
    basis.add(image);
    return outside;
  }

  private DMatrixRMaj projected() {
    int size = columns.size();
    DMatrixRMaj matrix = new DMatrixRMaj(size, size);
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < Math.min(size, j + 2); i++) {
        matrix.set(i, j, columns.get(j)[i]);
      }
    }
    return matrix;
  }

  /** The spectral radius of a map that takes covariances to covariances, starting from one. */
  double spectralRadius() {
    double radius = 0;
    for (int agreed = 0; agreed < 2; ) {
      boolean complete = grow() == 0;
      EigenDecomposition_F64<DMatrixRMaj> eigen =
          DecompositionFactory_DDRM.eig(columns.size(), false, false);
      double previous = radius;
      radius = eigen.decompose(projected()) ? 0 : Double.NaN;
      for (int i = 0; i < columns.size() && !Double.isNaN(radius); i++) {
        radius = Math.max(radius, eigen.getEigenvalue(i).real);
      }
      double accuracy = Math.max(CONVERGED * radius, SHARE_OF_DISTANCE * Math.abs(radius - 1));
      agreed = complete ? 2 : Math.abs(radius - previous) <= accuracy ? agreed + 1 : 0;
    }
    return radius;
  }

  /** The x that equals the start plus the map of x. */
  double[] fixedPoint() {
    if (length == 0) {
      return new double[basis.get(0).length];
    }
    while (true) {
      double outside = grow();
      int size = columns.size();
      DMatrixRMaj system =
          CommonOps_DDRM.subtract(CommonOps_DDRM.identity(size), projected(), null);
      DMatrixRMaj start = new DMatrixRMaj(size, 1);
      start.set(0, length);
      DMatrixRMaj weights = new DMatrixRMaj(size, 1);
      if (CommonOps_DDRM.solve(system, start, weights)
          && outside * Math.abs(weights.get(size - 1)) <= CONVERGED * length) {
        return basis.combine(weights.data);
      }
    }
  }
}
