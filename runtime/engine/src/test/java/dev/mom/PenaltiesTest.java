package dev.mom;

import static dev.mom.Evaluation.check;
import static dev.mom.Evaluation.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PenaltiesTest {
  /** The minimizer of |x - c|^2 / 2 plus a penalty is its proximal map at c, found by hand. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "l1([1, 5, 0]) | [2, 0, 0]",
        "box(-1, 2) | [2, -1, 0]",
        "box(low: [4, -inf, 1]) | [4, -4, 1]",
        "ball(2.5) | [1.5, -2, 0]",
        "ball(9) | [3, -4, 0]",
        "ball(0) | [0, 0, 0]",
        "simplex() | [1, 0, 0]",
        "simplex(5) | [4, 0, 1]",
        "penalty(x -> 2 * norm(x), (x, t) -> x * max(0, 1 - 2 * t / norm(x))) | [1.8, -2.4, 0]",
      })
  void minimizersAndRunsReachTheProximalPoint(String penalty, String best) {
    check(
        """
        let g = %s
        let best = %s
        problem own { start = [7, 7, 7]; f(x) = sum((x - [3, -4, 0])^2) / 2; penalty = g }
        let builtin = quadratic(eigenvalues: [1, 1, 1], linear: [-3, 4, 0], start: 7, penalty: g)
        for p in [own, builtin] {
          assert norm(p.minimizer - best) < 1e-12
          assert abs(p.minimum - p.f(best)) < 1e-12
          let result = run(p, fista(0.3), steps: 5000, tol: 1e-9)
          assert result.status == "converged" and norm(result.x - best) < 1e-8
          assert abs(result.f - p.minimum) < 1e-7
        }
        """
            .formatted(penalty, best));
  }

  /** The targets are chosen so that the gradient at `best` is minus a normal of the set there. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ball(1) | [0.6, 0.8, 0] | [0.6, 0.8, 0]",
        "ball(2) | [0.6, 0.8, 0] | [0, 0, 0]",
        "simplex() | [0.25, 0.75, 0] | [1, 1, -2]",
      })
  void badlyScaledDataHasItsMinimum(String penalty, String best, String normal) {
    check(
        """
        let scales = [1e6, 0.1, 1]
        let best = %s
        let data = dataset(diag(scales), scales * best + 3 * %s / scales)
        problem fit = least_squares(data, penalty: %s)
        assert norm(fit.minimizer - best) < 1e-9
        assert abs(fit.minimum - fit.f(best)) < 1e-9
        """
            .formatted(best, normal, penalty));
  }

  @ParameterizedTest
  @ValueSource(strings = {"box(0, inf)", "box(-0.2, 0.3)", "ball(0.5)", "simplex()", "l1(0.1)"})
  void aLongRunEndsAtTheMinimumOfEachModel(String penalty) {
    check(
        """
        let g = %s
        for seed in [1, 2] {
          let data = dataset(synthetic_classification(60, 6, kappa: 100, seed: seed), intercept: true)
          for p in [
            least_squares(data, penalty: g),
            logistic(data, ridge: 0.01, free_intercept: true, penalty: g),
            softmax_regression(data, ridge: 0.01, free_intercept: seed == 1, penalty: g),
          ] {
            let result = run(p, fista(1 / p.L), steps: 20000, tol: 1e-9)
            assert abs(result.f - p.minimum) < 1e-9
            assert p.on(data).f(p.minimizer) == p.f(p.minimizer)
          }
        }
        """
            .formatted(penalty));
  }

  @Test
  void aPointOutsideTheSetIsInfiniteButNeitherConvergedNorDiverged() {
    check(
        """
        let p = quadratic(eigenvalues: [1, 2], start: [1 - 1e-8, 1], penalty: box(1, 2))
        assert p.f(p.start) == inf
        assert run(p, fista(0.5), steps: 0).status != "diverged"
        let result = run(p, fista(0.5), steps: 9, tol: 1e-3)
        assert result.status == "converged" and result.x == [1, 1] and result.f == p.minimum
        let paths = simulate(p, fista(0.1), noise: gaussian(0.01), steps: 50, paths: 8, burn_in: 0)
        assert paths.diverged == 0 and paths.mean_gap >= 0 and paths.mean_gap < 0.1
        """);
  }

  @Test
  void roundingDoesNotLeaveASet() {
    check(
        """
        fn value(g, x) = quadratic(eigenvalues: fill(len(x), 0), penalty: g).f(x)
        assert value(box(0, 0.3), [0.1 + 0.2, -1e-17]) == 0
        assert value(box(0, inf), [1, -1e-9]) == inf
        assert value(simplex(), fill(10, 0.1)) == 0
        assert value(simplex(), [0.5, 0.500001]) == inf
        assert value(ball(1), [0.6, 0.8 + 2e-16]) == 0
        let own = penalty(x -> where(norm(x) <= 1, 0, inf), (x, step) -> x / max(1, norm(x)))
        assert value(own, [0.6, 0.8 + 4e-16]) == 0 and value(own, [0.6, 0.81]) == inf
        """);
  }

  @Test
  void aPenaltyThatIsNotKnownToBeConvexGivesNoMinimum() {
    check(
        """
        let sphere = penalty(x -> 0, (x, step) -> x / norm(x))
        let p = quadratic(eigenvalues: [1, 2], start: [0, 1], penalty: sphere)
        assert p.minimum == none and p.local_minimum == 1
        """);
  }

  @Test
  void aProximalMapMayDoWhatCannotBeTraced() {
    check(
        """
        let largest = penalty(x -> 0, (x, step) -> where(x == sort(x)[-1], x, 0))
        let p = quadratic(eigenvalues: [1, 1], linear: [-1, -3], penalty: largest)
        assert run(p, fista(1), steps: 3).x == [0, 3]
        """);
  }

  @Test
  void theSimplexWeighsAStepForEachEntry() {
    check(
        """
        method project() { x[k+1] = prox(x[k], [1, 3]) }
        let p = quadratic(eigenvalues: [1, 1], start: [1, 1], penalty: simplex())
        assert norm(run(p, project(), steps: 1).x - [0.75, 0.25]) < 1e-15
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "box(2, 1) | the box is empty",
        "l1([1, -1]) | not negative",
        "simplex(0) | above 0",
        "rosenbrock(penalty: box([0, 0, 0], 1)) | has 3 entries",
        "rosenbrock(penalty: 3) | must be a penalty",
        "run(rosenbrock(penalty: ball()), gd(0.1)) | ignore the problem's penalty",
        "rosenbrock(penalty: penalty(x -> x, (x, t) -> x)).f([1, 1]) | `value` must give a number",
        "objective(x -> sum(x^2), start: [1], minimizer: [0], penalty: box(1, 2)).minimum | outside",
        "run(objective(x -> sum(x^2), start: [9], minimum: 2, penalty: box(1, 2)), fista(0.5)) | declares",
      })
  void refuses(String code, String cause) {
    assertThat(refusal(code)).contains(cause);
  }
}
