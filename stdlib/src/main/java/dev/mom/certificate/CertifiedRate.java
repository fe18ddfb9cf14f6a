package dev.mom.certificate;

import dev.mom.certificate.check.CertificateFile;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.work.Budget;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a certificate gives on any class. Each bound is found on first need, and checked exactly.
 */
public interface CertifiedRate {
  /** A rho with |x[k] - x*| at most a constant times rho^k, under the noise's relative error. */
  OptionalDouble rate(Budget budget);

  /**
   * A C with {@code |x[k] - x*| <= C rate^k |x[0] - x*|}. There is none unless the method is
   * constant and starts at rest.
   *
   * @param terms the inequalities of the certificate's class
   */
  OptionalDouble constant(List<FunctionClass> terms, Budget budget);

  /** All bounds with their proofs. */
  CertificateFile file(String label, Budget budget);
}
