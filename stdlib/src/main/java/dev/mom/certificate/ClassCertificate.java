package dev.mom.certificate;

import dev.mom.analysis.linear.LinearForm;
import dev.mom.analysis.linear.Oracle;
import dev.mom.analysis.linear.OracleCall;
import dev.mom.analysis.linear.Repetition;
import dev.mom.analysis.linear.SettledForm;
import dev.mom.certificate.check.Bound;
import dev.mom.certificate.check.CertificateFile;
import dev.mom.certificate.check.Claim;
import dev.mom.certificate.check.ClassAssumptions;
import dev.mom.certificate.check.ClassChecker;
import dev.mom.certificate.check.ClassSteps.Origin;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.graph.Node;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A proved rate for a tuning on a sum of classes, from their inequalities. Thread-safe. */
public final class ClassCertificate implements CertifiedRate {
  private final ClassProver prover;
  private Optional<Bound> rate = Optional.empty();
  private boolean rateSought;

  /**
   * Refuses a method or a noise that no certificate can be about.
   *
   * @param noise only its relative part matters
   */
  public ClassCertificate(
      List<FunctionClass> terms, Tuning tuning, Noise noise, int memory, Budget budget) {
    String name = tuning.method().name();
    LinearForm form = LinearForm.onSum(tuning, false, budget);
    if (Certificate.relativeError(noise) > 0) {
      form.requireOwnErrors();
    }
    Repetition repetition =
        form.repetition(budget)
            .filter(found -> found.period() > 1)
            .orElseGet(() -> new Repetition(form.constantFrom(budget), 1));
    int[] asked = form.calls().stream().mapToInt(call -> term(call, terms.size())).toArray();
    if (asked.length == 0) {
      throw Refusal.ofArgument("tuning", "`" + name + "` never moves x by `grad` or `prox`");
    }
    Certificate.requireShortPeriod(name, repetition.period(), asked.length);
    boolean leaks = false;
    for (int phase = 0; phase < repetition.period(); phase++) {
      form.step(repetition.from() + phase, budget);
      leaks |=
          form.oracles().contains(Oracle.GRAD)
              && SettledForm.leaksAt(form, repetition.from() + phase, budget);
    }
    ExactMethod method =
        new ExactMethod(name, form, asked, terms.size(), repetition, leaks, budget);
    ClassAssumptions setting =
        new ClassAssumptions(method.recurrence(), terms, Certificate.relativeError(noise));
    prover = new ClassProver(method, setting, method.usableMemory(memory));
  }

  private static int term(OracleCall call, int terms) {
    if (call.term() >= terms) {
      throw Refusal.ofArgument(
          "tuning",
          "the method asks for `term: %d`, but the class's last term is %d"
              .formatted(call.term(), terms - 1),
          "terms count from 0");
    }
    int usual = call.oracle() == Oracle.PROX ? terms - 1 : 0;
    return call.term() == Node.USUAL_TERM ? usual : call.term();
  }

  private synchronized Optional<Bound> bound(Budget budget) {
    if (!rateSought) {
      rate = prover.rate(budget);
      rateSought = true;
    }
    return rate;
  }

  @Override
  public OptionalDouble rate(Budget budget) {
    return bound(budget).stream().mapToDouble(Bound::value).findAny();
  }

  /** Whether the rate is towards the run's own limit, as the class allows many minimizers. */
  public boolean isTowardsLimit(Budget budget) {
    return bound(budget)
        .filter(found -> ClassChecker.origin(prover.setting(), found.proof()) != Origin.ANY_STATE)
        .isPresent();
  }

  /** Whether x is x* at rest. In a splitting method, it may be a step away. */
  public boolean restsAtMinimizer() {
    return prover.setting().method().restsAtMinimizer();
  }

  @Override
  public OptionalDouble constant(List<FunctionClass> terms, Budget budget) {
    OptionalDouble proved = rate(budget);
    return proved.isEmpty() || isTowardsLimit(budget)
        ? OptionalDouble.empty()
        : prover.constant(proved.getAsDouble(), budget);
  }

  @Override
  public CertificateFile file(String label, Budget budget) {
    return new CertificateFile(
        label,
        prover.setting(),
        bound(budget).map(found -> Map.of(Claim.RATE, found)).orElse(Map.of()));
  }
}
