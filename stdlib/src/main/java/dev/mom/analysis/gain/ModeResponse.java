package dev.mom.analysis.gain;

import dev.mom.analysis.linear.SettledForm;
import dev.mom.analysis.linear.TransferFunctions;
import dev.mom.analysis.wide.Polynomial;
import dev.mom.analysis.wide.Root;
import dev.mom.problem.ErrorMeasure;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.numbers.core.DD;

/** How a linear tuning behaves on each eigenvalue, after its first steps. */
public interface ModeResponse {
  /** An eigenvalue of 0 gives the method alone, with no gradient fed back. */
  TransferFunctions transfer(double eigenvalue);

  /** The slowest comes first. */
  default List<Root> roots(double eigenvalue) {
    return Root.allOf(transfer(eigenvalue).denominator()).stream()
        .sorted(Comparator.comparingDouble(Root::margin))
        .toList();
  }

  default Root slowest(double eigenvalue) {
    return roots(eigenvalue).get(0);
  }

  /** The slower of a mode's slowest root and a known one, which wins a tie. */
  default Root slowest(double eigenvalue, Root known) {
    return known.orSlower(slowest(eigenvalue));
  }

  /** The curve of a stable mode. */
  default GainCurve gain(double eigenvalue) {
    return RationalGain.of(transfer(eigenvalue), TransferFunctions.ITERATE, eigenvalue);
  }

  /** The same curve for any measure. */
  default GainCurve gain(double eigenvalue, ErrorMeasure measure) {
    return ScaledGain.of(gain(eigenvalue), measure, eigenvalue);
  }

  /**
   * Whether x rests at the minimizer, judged on two eigenvalues, as on one alone it might do so by
   * chance.
   */
  default boolean findsEveryMinimizer(double low, double high) {
    return transfer(low).restingError(TransferFunctions.ITERATE, low, 1, 0) == 0
        && transfer(high).restingError(TransferFunctions.ITERATE, high, 1, 0) == 0;
  }

  static ModeResponse of(SettledForm linear) {
    return new SettledResponse(linear);
  }

  /** The closed forms. With {@code lookAhead}, the iterate that is measured is y. */
  record Gmm(double alpha, double beta, double nu, boolean lookAhead) implements ModeResponse {
    @Override
    public TransferFunctions transfer(double eigenvalue) {
      Polynomial toY = new Polynomial(DD.of(nu), DD.ofSum(-1, -nu), DD.ZERO).times(alpha);
      Polynomial toX = lookAhead ? toY : Polynomial.of(0, -alpha, 0);
      Polynomial alone = Polynomial.of(-1, 1).times(Polynomial.of(-beta, 1));
      return new TransferFunctions(alone, new Polynomial[][] {{toX}, {toY}}).onMode(eigenvalue);
    }

    @Override
    public boolean findsEveryMinimizer(double low, double high) {
      return true;
    }

    private GmmMode mode(double eigenvalue) {
      return new GmmMode(alpha, beta, nu, eigenvalue);
    }

    @Override
    public List<Root> roots(double eigenvalue) {
      return mode(eigenvalue).roots();
    }

    @Override
    public Root slowest(double eigenvalue) {
      return mode(eigenvalue).slowest();
    }

    @Override
    public GainCurve gain(double eigenvalue) {
      return lookAhead ? new LookAheadMode(mode(eigenvalue), nu) : mode(eigenvalue);
    }
  }
}
