package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the built-ins put in a figure. This module has no renderer. */
class FiguresTest {
  private final Mom mom = Mom.builder().build();

  private Value eval(String code) {
    return mom.eval("problem ravine = quadratic(mu: 1, L: 100)\n" + code);
  }

  private <T extends Mark> List<T> marks(String code, Class<T> type) {
    return eval(code).figure().orElseThrow().marks().stream()
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  @Test
  void aPeakTooSharpForAGridHasItsTrueHeight() {
    Value curves = eval("plot_gain(ravine, heavy_ball(alpha: 0.01, beta: 0.999)).series");
    assertThat(highest(curves.get(1))).isCloseTo(6664.445185, within(1e-5));
    // The lower peak is g / (e^2 (1 - b^2 / (4 c))), with u = 0.01.
    double flat = 5e-5 / (1e-6 * (1 - 1.989 * 1.989 / (4 * 0.999)));
    assertThat(highest(curves.get(0))).isCloseTo(flat, within(1e-3 * flat));
  }

  private static double highest(Value curve) {
    return Arrays.stream(curve.get("y").asVector()).max().orElseThrow();
  }

  @Test
  void anUnstableModeHasNoCurve() {
    Value steep = eval("plot_gain(ravine, gd(0.03)).series[1]");
    assertThat(steep.get("name").asString()).isEqualTo("L = 100 (unstable)");
    assertThat(steep.get("y").size()).isZero();
  }

  @Test
  void theRiskEndsAtTheWall() {
    double[] end =
        eval("let c = plot_risk(analyze(ravine, rs_hb)).series[0]; [max(c.x), max(c.y)]")
            .asVector();
    assertThat(end).containsExactly(new double[] {4, 0.04168}, within(5e-6));
  }

  @Test
  void heavyBallIsStableBelowItsKnownEdge() {
    Mark.Grid grid = marks("plot_stability(ravine, heavy_ball)", Mark.Heat.class).get(0).grid();
    for (int row = 0; row < grid.y().limit(); row++) {
      for (int column = 0; column < grid.x().limit(); column++) {
        boolean stable = 100 * grid.x().get(column) < 2 * (1 + grid.y().get(row));
        assertThat(Double.isFinite(grid.at(column, row))).isEqualTo(stable);
      }
    }
  }

  @Test
  void aFrontierStartsAtTheFastestTuning() {
    String code = "plot_frontier(ravine, [gd, heavy_ball], tunings: {mine: tmm})";
    List<Mark.Series> curves = marks(code, Mark.Series.class);
    assertThat(curves).extracting(Mark.Series::name).containsExactly("gd", "heavy_ball");
    assertThat(curves.get(0).x().get(0)).isCloseTo(50.5, within(1e-5));
    Mark.Pin pin = marks(code, Mark.Pin.class).get(0);
    assertThat(pin.name()).isEqualTo("mine");
    assertThat(pin.y()).isCloseTo(1.805, within(1e-9));
  }

  @Test
  void convergenceIsOfTheGapAndNamesADivergedRun() {
    Value curves =
        eval(
            "problem shifted { start = [0]; f(x) = sum((x - 3)^2) + 5; minimum = 5 }\n"
                + "plot_convergence(shifted, {half: gd(0.25), wild: gd(100)}).series");
    assertThat(curves.get(0).get("y").asVector()).startsWith(9, 2.25, 0.5625);
    assertThat(curves.get(1).get("name").asString()).isEqualTo("wild (diverged)");
  }

  @Test
  void aPathMayComeFromARun() {
    Value path =
        eval("plot_path(ravine, run(ravine, gd(0.018), steps: 2, keep_path: true)).series[0]");
    assertThat(path.get("y").asVector())
        .containsExactly(new double[] {1, -0.8, 0.64}, within(1e-12));
  }

  @Test
  void groupsKeepTheirRowsAndScatteredRowsArePoints() {
    String rows = "[{k: k, f: k * g, g: g} for k in [1, 2] for g in [3, 5]]";
    assertThat(eval("plot(" + rows + ", group: \"g\").series").toJson())
        .isEqualTo(
            eval("[{name: \"g = 3\", x: [1, 2], y: [3, 6]}, {name: \"g = 5\", x: [1, 2], y: [5, 10]}]")
                .toJson());
    assertThat(marks("plot(" + rows + ")", Mark.Series.class).get(0).style())
        .isEqualTo(Mark.Style.POINTS);
  }

  @Test
  void aHeatMapPlacesRowsInAnyOrderAndLeavesHoles() {
    String code =
        "plot([{a: 2, b: 0, z: inf}, {a: 1, b: 5, z: 7}, {a: 1, b: -0, z: 8}], color: \"z\")";
    Mark.Grid grid = marks(code, Mark.Heat.class).get(0).grid();
    assertThat(new double[] {grid.at(0, 0), grid.at(1, 0), grid.at(0, 1), grid.at(1, 1)})
        .containsExactly(8, Double.POSITIVE_INFINITY, 7, Double.NaN);
  }

  @Test
  void aHostHearsOfEachFigureWithItsOptions() {
    List<Value> made = new ArrayList<>();
    Mom.builder()
        .onFigure(made::add)
        .build()
        .eval("plot([1, 2], log_y: true, y_range: [1, 5], y_label: \"loss\"); 0");
    Figure figure = made.get(0).figure().orElseThrow();
    assertThat(made.get(0).toString()).startsWith("figure: loss against index");
    assertThat(figure.y()).isEqualTo(Axis.log("loss").between(1, 5));
  }

  @Test
  void savingWithoutARendererSaysWhatIsMissing(@TempDir Path folder) {
    assertThatThrownBy(
            () -> Mom.builder().allowWrite(folder).build().eval("save(plot([1, 2]), \"a.png\")"))
        .hasMessageContaining("dev.mom:mom-report");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plot([])                                             | there are no rows
          plot([{step: 1, f: 2}], x: "stpe")                   | did you mean `step`?
          plot([{k: 1, f: 2}, {k: 2, f: "n/a"}])               | `f` in row 1 is "n/a", not a number
          plot([1, 2], log_y: true, y_range: [0, 1])           | must start above 0
          plot([1, 2], x_range: [2, 1])                        | the lower first
          plot([{a: 1, b: 1, z: z} for z in [1, 2]], color: "z") | the same cell
          plot_gain(ravine)                                    | nothing to draw
          plot_roots(rs_hb)                                    | give a problem and tunings
          plot_risk(ravine, adam())                            | linear
          plot_path(ravine, polyak, coordinates: [0, 2])       | from 0 to 1
          plot_path(ravine, run(ravine, polyak))               | keep_path
          plot_stability(ravine, gd)                           | two parameters
          plot_stability(ravine, nag, measure: "speed")        | no field `speed`
          plot_frontier([{a: 1}])                              | `efold` and `value`
          save([1], "a.svg")                                   | only a figure
          save(plot([1]), "a.csv")                             | .svg, .png, .pdf or .html
          """)
  void badArgumentsAreExplained(String code, String message) {
    assertThatThrownBy(() -> eval(code))
        .isInstanceOf(MomException.class)
        .hasMessageContaining(message);
  }
}
