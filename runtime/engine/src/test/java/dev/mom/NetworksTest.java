package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworksTest {
  private static final String DATA =
      """
      let rows = [[1, 0], [2, 1], [0, 3], [-1, 2], [-2, -2], [0, -1]]
      let data = dataset(rows, [7, 7, -1, -1, 3, 3])
      problem linear = softmax_regression(data, ridge: 0.1)
      problem net = mlp(data, hidden: [5])
      """;

  private static void check(String code) {
    Evaluation.check(DATA + code);
  }

  @Test
  void softmaxOnTwoClassesIsLogisticRegressionInTheirDifference() {
    check(
        """
        let two = dataset(rows, [1, 0, 1, 0, 0, 1])
        let both = softmax_regression(two, ridge: 0.2)
        let difference = logistic(two, ridge: 0.1)
        assert abs(both.minimum - difference.minimum) < 1e-14
        assert norm(both.minimizer[2:] - both.minimizer[:2] - difference.minimizer) < 1e-12
        assert both.mu == 0.2 and abs(both.L - 2 * difference.L) < 1e-12
        let curvatures = local_model(both).eigenvalues
        assert norm(curvatures[:2] - 0.2) < 1e-12
        assert norm(curvatures[2:] - 2 * local_model(difference).eigenvalues) < 1e-12
        """);
  }

  @Test
  void classesAreSortedAndKeptOnOtherData() {
    check(
        """
        let x = [0, 1, 0, -1, 2, 0]
        assert linear.accuracy(x) == 1
        assert linear.on(dataset([[1, 0], [1, 0]], [7, 3])).accuracy(x) == 0.5
        assert linear.accuracy(linear.start) == 1 / 3
        """);
  }

  @Test
  void wordsAreClassesAndAShortLastBatchIsAMeanOfItsOwn() {
    check(
        """
        let named = dataset(rows, ["c", "c", "a", "a", "b", "b"])
        assert mlp(named, hidden: [5]).grad(net.start) == net.grad(net.start)
        let epoch = run(net, gd(1e-8), noise: minibatch(size: 5, shuffle: true), epochs: 1)
        let total = (net.start - epoch.x) / 1e-8
        let alone = [net.on(dataset([rows[i]], [[7, 7, -1, -1, 3, 3][i]])).grad(net.start) for i in range(6)]
        assert min([norm((6 * net.grad(net.start) - g) / 5 + g - total) for g in alone]) < 1e-6
        """);
  }

  @Test
  void hugeOutputsNeitherOverflowNorLoseATinyLoss() {
    check(
        """
        let p = softmax_regression(dataset([[1], [-1]], [0, 1]))
        assert p.f([-1000, 1000]) == 2000
        assert abs(p.f([50, -50]) / exp(-100) - 1) < 1e-14
        assert abs(p.grad([50, -50])[0] / exp(-100) + 1) < 1e-14
        assert p.minimum == none
        """);
  }

  @Test
  void oneClassCostsNothing() {
    check(
        """
        let lone = dataset(rows, fill(6, 4))
        let p = softmax_regression(lone)
        assert p.f([3, 4]) == 0 and p.minimum == 0 and p.L == 0 and p.accuracy([3, 4]) == 1
        assert run(mlp(lone, hidden: [3]), adamw(), steps: 3).f == 0
        """);
  }

  @Test
  void aFreeInterceptIsLeftOutOfTheRidge() {
    check(
        """
        let free = mlp(data, hidden: [5], ridge: 2, free_intercept: true, start: 1)
        assert abs(free.f(free.start) - net.f(free.start) - (2 * 5 + 5 * 3)) < 1e-12
        let shifted = softmax_regression(dataset(data, intercept: true), ridge: 1, free_intercept: true)
        assert shifted.mu == 0 and norm(shifted.grad(shifted.minimizer)) < 1e-12
        assert shifted.on(dataset([[1, 0]], [7], intercept: true)).minimum == none
        """);
  }

  @Test
  void aNetworkIsDifferentiatedInsideAnotherProblem() {
    check(
        """
        let twice = objective(f: x -> 2 * net.f(x), start: net.start)
        assert twice.grad(net.start) == 2 * net.grad(net.start)
        assert net.minimum == none and net.mu == none and net.L == none
        """);
  }

  @Test
  void anEnsembleOnBatchesLargerThanTheDataLearnsAndIgnoresThreads() {
    String code =
        DATA
            + """
            let batches = minibatch(size: 150)
            let last = run(net, adamw(lr: 0.1), steps: 60, noise: batches)
            assert net.accuracy(last.x) == 1
            [simulate(linear, gd(0.1), noise: batches, steps: 20, paths: 20).mean_gap]
            """;
    assertThat(Evaluation.numbers(code, 3)).isEqualTo(Evaluation.numbers(code, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mlp(data, hidden: [1e6, 1e6])                  | a model of 1,000,007,000,003 weights does not fit
          mlp(data, hidden: [1e12])                      | units does not fit in memory
          mlp(data, hidden: [4, 0])                      | width must be a whole number, 1 or more, but is 0
          mlp(data, hidden: [2.5])                       | but is 2.5
          mlp(data, hidden: fill(1001, 1))               | at most 1000 hidden layers
          mlp(data, hidden: [2], activation: "elu")      | there is no activation "elu"
          mlp(data, hidden: [2], loss: "mse")            | there is no loss "mse"
          mlp(data, hidden: [2], ridge: -1)              | `ridge` must be finite and not negative
          mlp(data, hidden: [2], start: [1, 2])          | `start` has length 2, but the problem has dimension 15
          mlp(dataset([[1]], [0.5]), hidden: [2])        | a classifier needs labels
          softmax_regression(data, free_intercept: true) | intercept
          net.on(dataset([[1, 2]], [8]))                 | which the training data lacks
          net.on(dataset([[1]], [7]))                    | features
          mlp(data, [], loss: "squared").accuracy([0, 0, 0]) | only a classifier has an accuracy
          local_model(net)                               | a network has no local model
          analyze(net, gd(0.1))                          | exact analysis needs a quadratic problem
          """)
  void mistakesAreNamed(String code, String message) {
    assertThat(Evaluation.refusal(DATA + code)).contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"least_squares(d", "logistic(d", "softmax_regression(d", "mlp(d, [3]"})
  void theLossLeavesOutRidgeAndPenalty(String model) {
    Evaluation.check(
        """
        let d = synthetic_classification(rows: 20, dim: 2, seed: 1)
        let other = synthetic_classification(rows: 9, dim: 2, seed: 2)
        let plain = %1$s)
        let weights = cos(range(plain.dim))
        let held = %1$s, ridge: 1e20, penalty: ball(0.1))
        assert abs(held.on(other).loss(weights) - plain.on(other).f(weights)) < 1e-14
        """
            .formatted(model));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          net                                       | false
          quadratic(mu: 1, L: 2, penalty: l1(1))    | false
          softmax_regression(data, ridge: 1)        | true
          """)
  void hintsLeadOnlyToALocalModelThatExists(String problem, boolean exists) {
    for (String use :
        List.of(
            "analyze(%s, gd(0.1))",
            "%s.eigenvalues", "run(%s, fista(0.1), noise: worst_case(0.01))")) {
      assertThatThrownBy(() -> Evaluation.check(DATA + use.formatted(problem)))
          .hasMessageContaining(exists ? "local_model" : "`run` and `simulate`");
    }
  }
}
