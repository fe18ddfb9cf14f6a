package dev.mom.certificate.check;

import dev.mom.certificate.exact.FunctionClass;
import dev.mom.work.Refusal;
import java.util.List;

/**
 * What a rate on classes is about: a method on every sum of one member of each.
 *
 * @param relativeError how large the error of each {@code grad} may be, relative to its answer
 */
public record ClassAssumptions(Recurrence method, List<FunctionClass> terms, double relativeError)
    implements Assumptions {
  public ClassAssumptions {
    if (terms.size() != method.terms()) {
      throw new Refusal("the method must have a state at rest for each term of the class");
    }
    if (!(relativeError >= 0 && Double.isFinite(relativeError))) {
      throw new Refusal("the relative error must be finite and not negative");
    }
    if (relativeError > 0 && terms.size() > 1) {
      throw Refusal.ofArgument(
          "noise",
          "on a sum there is no rate under a relative error, as a term's gradient is not 0 at x*",
          "certify without it and use `simulate`");
    }
  }
}
