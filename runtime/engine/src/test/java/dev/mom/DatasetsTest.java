package dev.mom;

import static dev.mom.Evaluation.check;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetsTest {
  private static final String BIRDS =
      """
      fn bird(kind, place, mass) = {kind: kind, place: place, mass: mass}
      let table = [
        bird("wren", "wood", 1), bird("kite", "hill", 5), bird("kite", none, none),
        bird("wren", "wood", 3), bird(none, "moor", 9),
      ]
      let data = dataset(table, target: "kind", categories: ["place"], missing: "drop")
      """;

  @Test
  void wordsBecomeSortedClassesAndCategoriesBecomeIndicators() {
    check(
        BIRDS
            + """
            assert data.classes == ["kite", "wren"] and data.targets == [1, 0, 1]
            assert data.columns == ["place=hill", "place=wood", "mass"]
            assert data.features == [[0, 1, 1], [1, 0, 5], [0, 1, 3]]
            let filled = dataset(table, target: "kind", categories: ["place"], missing: "mean")
            assert filled.rows == 4 and norm(filled.features[2] - [1 / 3, 2 / 3, 3]) < 1e-15
            assert dataset([[1], [2]], [true, true]).classes == [false, true]
            assert dataset([[1], [nan], [3]], [1, 2, 3], missing: "mean").features == [[1], [2], [3]]
            """);
  }

  @Test
  void otherDataIsPreparedLikeTheTrainingData() {
    check(
        BIRDS
            + """
            let train = dataset(data, standardize: true, intercept: true)
            let later = [{mass: 7, place: "coast", kind: "wren"}]
            let test = dataset(later, like: train)
            assert test.targets == [1] and test.columns == train.columns
            let expected = [-1 / sqrt(2), -sqrt(2), 4 / sqrt(8 / 3), 1]
            assert norm(test.features[0] - expected) < 1e-14
            let x = [1, 2, 3, 4]
            let loss = log1p(exp(-dot(expected, x)))
            for other in [test, dataset(later, target: "kind", categories: ["place"], standardize: true)] {
              assert abs(logistic(train).on(other).f(x) - loss) < 1e-14
            }
            assert logistic(train).on(test).accuracy(x) == 1
            assert logistic(train).on(test).accuracy(-x) == 0
            """);
  }

  @Test
  void aSplitTakesEachRowOnceAndLearnsFromTheTrainingPartAlone() {
    check(
        """
        for seed in range(5) {
          let rows = [[if i % 7 == 3 { none } else { i^2 }] for i in range(100)]
          let all = dataset(rows, range(100), standardize: true, missing: "mean")
          let parts = split(all, test: 0.07, seed: seed)
          assert parts.test.rows == 7
          assert sort(concat(parts.train.targets, parts.test.targets)) == range(100)
          let seen = [i^2 for i in parts.train.targets if i % 7 != 3]
          let scale = norm(seen - mean(seen)) / sqrt(93)
          assert abs(parts.test.means[0] - mean(seen)) < 1e-9 and abs(parts.test.scales[0] - scale) < 1e-9
          for at in range(7) {
            let i = parts.test.targets[at]
            let expected = if i % 7 == 3 { 0 } else { (i^2 - mean(seen)) / scale }
            assert abs(parts.test.features[at][0] - expected) < 1e-12
          }
        }
        """);
  }

  @Test
  void longNumbersStayApartAsLabels() {
    check(
        """
        let ids = [1700000000000001, 1700000000000002]
        let data = dataset([{id: id} for id in ids], ids, categories: ["id"])
        assert data.columns == ["id=1700000000000001", "id=1700000000000002"]
        assert data.features == [[1, 0], [0, 1]] and data.classes == ids
        """);
  }

  @Test
  void manyCategoriesStaySparseThroughASplit() {
    check(
        """
        let table = [{id: i % 40, y: i % 40} for i in range(400)]
        let parts = split(dataset(table, target: "y", categories: ["id"]))
        let fit = least_squares(parts.train)
        assert norm(fit.minimizer - range(40)) < 1e-10 and fit.on(parts.test).f(fit.minimizer) < 1e-18
        """);
  }

  @Test
  void aFreeInterceptFollowsTheTargets() {
    check(
        """
        let data = dataset([[-1], [1]], [99, 101], intercept: true)
        let fit = least_squares(data, ridge: 1, free_intercept: true, start: [5, 6])
        assert norm(fit.minimizer - [0.5, 100]) < 1e-12 and abs(fit.minimum - 0.25) < 1e-12
        assert norm(fit.eigenvalues - [1, 2]) < 1e-14 and fit.start == [5, 6]
        let alone = dataset([[-1], [1]], ["a", "a"], intercept: true)
        assert logistic(alone, ridge: 1, free_intercept: true).minimum == none
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dataset(table, target: \"kind\", missing: \"drop\") | `categories: [\"place\"]` turns",
        "dataset(table, target: \"kind\", categories: [\"place\"]) | `missing: \"drop\"` leaves",
        "dataset(table, target: \"kind\", missing: \"skip\") | \"drop\" or \"mean\"",
        "dataset([bird(\"owl\", \"wood\", 1)], like: data) | the label `owl`",
        "dataset([[none]], [1], missing: \"drop\") | none is left",
        "dataset([[none]], [1], missing: \"mean\") | has no mean",
        "dataset([[1], [2], [3]], [1, 2, \"x\"]) | row 2 of the targets",
        "split(data, test: 0) | above 0",
        "split(data, test: 0.9) | training part would be empty",
        "least_squares(data) | not numbers to fit",
        "logistic(data, free_intercept: true) | `intercept: true`",
        "logistic(data).on(dataset([[1]], [\"wren\"])) | the training data has 2",
      })
  void refuses(String code, String cause) {
    assertThatThrownBy(() -> check(BIRDS + code)).hasMessageContaining(cause);
  }
}
