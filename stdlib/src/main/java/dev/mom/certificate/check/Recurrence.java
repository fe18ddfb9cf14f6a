package dev.mom.certificate.check;

import dev.mom.certificate.exact.Rational;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The method that a proof is about. Its first state is x. */
public final class Recurrence {
  public static final int MOST_STATES = 12;

  /** The parameters of the generalized momentum method, rounded. */
  record Momentum(double alpha, double beta, double nu) {}

  /** The steps of one period, which a constant method has one of. */
  final List<Rational[][]> steps;

  final Rational[] rest;

  /** Which term of a sum each call of a step asks. */
  final int[] asked;

  /**
   * For each term but the last, the state that stays while x* is 0, that term's answers are 1, and
   * the last term's are -1.
   */
  final Rational[][] tilted;

  /**
   * Takes over the arrays.
   *
   * @param steps all of one size. The rows of each give the next state and then each gradient's
   *     point, and the columns take the state and then each gradient
   * @param rest the state that stays at x = 1 while the gradients are 0
   */
  public Recurrence(List<Rational[][]> steps, Rational[] rest, int[] asked, Rational[][] tilted) {
    this.steps = steps;
    this.rest = rest;
    this.asked = asked;
    this.tilted = tilted;
    steps.forEach(this::check);
  }

  private void check(Rational[][] step) {
    // With these, moving the minimizer moves every iterate alike, so a proof may put it at 0.
    boolean rests = rest[0].is(Rational.ONE);
    for (int i = 0; i < step.length; i++) {
      rests &= applied(step[i], rest).is(i < states() ? rest[i] : Rational.ONE);
      for (int j = i + 1; i >= states() && j < step.length; j++) {
        if (step[i][j].signum() != 0) {
          throw new Refusal("the method takes a gradient at a point that needs a later gradient");
        }
      }
    }
    // With these, the terms' slopes at x* move every state alike, so a proof may take them as 0.
    for (int term = 0; term < tilted.length; term++) {
      Rational[] inputs = Arrays.copyOf(tilted[term], step.length);
      for (int call = 0; call < asked.length; call++) {
        inputs[states() + call] =
            Rational.of(asked[call] == term ? 1 : asked[call] == tilted.length ? -1 : 0);
      }
      for (int i = 0; i < step.length; i++) {
        rests &= applied(step[i], inputs).is(i < states() ? inputs[i] : Rational.ZERO);
      }
    }
    if (!rests) {
      throw new Refusal("the method does not stay at the minimizer in the state `method.rest`");
    }
  }

  int terms() {
    return tilted.length + 1;
  }

  /** The term that a call asks. Calls count on from step to step. */
  int term(int call) {
    return asked[call % asked.length];
  }

  /** Whether some point reads its own answer, as that of {@code prox} does. */
  boolean isImplicit() {
    return steps.stream()
        .anyMatch(
            step -> IntStream.range(states(), step.length).anyMatch(i -> step[i][i].signum() != 0));
  }

  /** Whether x is x* at rest. In a splitting method, it may be a step away. */
  public boolean restsAtMinimizer() {
    return Arrays.stream(tilted).allMatch(state -> state[0].signum() == 0);
  }

  /** Whether the state at rest is a multiple of {@link #rest}, whatever the slopes at x* are. */
  public boolean restFollowsFromX() {
    return Arrays.stream(tilted)
        .allMatch(
            state ->
                IntStream.range(0, states()).allMatch(i -> state[i].is(rest[i].times(state[0]))));
  }

  int states() {
    return rest.length;
  }

  int period() {
    return steps.size();
  }

  /** The gradients of one period. */
  int calls() {
    return period() * (steps.get(0).length - states());
  }

  /** Whether the first gradient is taken at x. */
  boolean looksAtIterate() {
    boolean same = true;
    for (int j = 0; j < states(); j++) {
      same &= steps.get(0)[states()][j].is(j == 0 ? Rational.ONE : Rational.ZERO);
    }
    return same;
  }

  private static Rational applied(Rational[] row, Rational[] state) {
    Rational sum = Rational.ZERO;
    for (int j = 0; j < state.length; j++) {
      sum = sum.plus(row[j].times(state[j]));
    }
    return sum;
  }

  /**
   * The parameters, if x and y answer a gradient exactly as the generalized momentum method's do,
   * and the states are no more than its two.
   */
  Optional<Momentum> momentum() {
    Rational[][] step = steps.get(0);
    if (calls() != 1 || isImplicit() || states() > 2 || step[0][states()].signum() == 0) {
      return Optional.empty();
    }
    // Two systems of order 2 that agree on four terms of their response agree on all.
    List<Rational> x = new ArrayList<>(List.of(Rational.ZERO));
    List<Rational> y = new ArrayList<>(List.of(Rational.ZERO));
    Rational[] state = new Rational[states()];
    for (int k = 0; k < 4; k++) {
      Rational[] before = state.clone();
      for (int i = 0; i < state.length; i++) {
        state[i] = k == 0 ? step[i][states()] : applied(step[i], before);
      }
      x.add(state[0]);
      y.add(applied(step[states()], state));
    }
    Rational beta = x.get(2).over(x.get(1)).minus(Rational.ONE);
    Rational nu = y.get(1).over(x.get(1)).minus(Rational.ONE);
    for (int k = 1; k <= 4; k++) {
      Rational move = x.get(k).minus(x.get(k - 1));
      if (!y.get(k).is(x.get(k).plus(nu.times(move)))
          || (k < 4 && !x.get(k + 1).is(x.get(k).plus(beta.times(move))))) {
        return Optional.empty();
      }
    }
    return Optional.of(new Momentum(-x.get(1).rounded(), beta.rounded(), nu.rounded()));
  }
}
