package dev.mom.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.Mom;
import dev.mom.Value;
import dev.mom.figure.Figure;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class DrawingTest {
  private static final Mom MOM = Mom.builder().build();

  /** The first colour of Okabe and Ito's that a series takes. */
  private static final int BLUE = 0xFF0072B2;

  private static Figure figure(String code) {
    return MOM.eval("problem ravine = quadratic(mu: 1, L: 100)\n" + code).figure().orElseThrow();
  }

  private static String svg(String code) {
    return new ChartRenderer().svg(figure(code), () -> {});
  }

  private static BufferedImage png(String code) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(new ChartRenderer().png(figure(code), () -> {})));
  }

  /** Fails unless the SVG is well-formed XML. */
  private static List<String> texts(String svg) throws Exception {
    NodeList all =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(svg)))
            .getElementsByTagName("text");
    return IntStream.range(0, all.getLength()).mapToObj(i -> all.item(i).getTextContent()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plot_gain(ravine, rs_hb, theta: 2)                 | π/2; peak 0.5; d / θ; L = 100, tilted
          plot_roots(ravine, nesterov)                       | real part; nesterov, rate 0.9
          plot_risk(ravine, [rs_hb, gd(1)])                  | risk aversion θ; gd(alpha: 1) (unstable)
          plot_convergence(ravine, tmm, paths: 20, steps: 9) | f − f*; 5% to 95% of the paths
          plot_path(ravine, [polyak, gd(1)])                 | start; x[1]; polyak
          plot_stability(ravine, nag, tunings: nesterov)     | unstable; efold; nesterov
          plot([1, 0, inf, nan, 1e-9], log_y: true)          | 10⁻⁸; infinite; zero or less; 1 point has no place on these axes
          plot([1 + 1e-12, 1 + 3e-12])                       | 1.0000000000020
          plot([{k: 3, f: 2}])                               | 3.0; 2.00
          plot(compare(ravine, [tmm, polyak]), y: "efold")   | tmm; polyak; tuning; efold
          plot([{x: 0, y: g, g: g} for g in range(32)], group: "g") | g = 29; and 2 more
          """)
  void figuresAreLabelled(String code, String labels) throws Exception {
    assertThat(texts(svg(code))).contains(labels.split("; "));
  }

  @Test
  void aScriptsTextStaysTextAndALongNameKeepsItsEnds() throws Exception {
    String markup = "</text><script>&\"\u0001";
    String name = "start" + "-".repeat(5000) + "end";
    String svg =
        MOM.compile("param s = 0; param g = 0; plot([{x: 1, y: 1, g: g}], group: \"g\", title: s)")
            .run(Map.of("s", markup, "g", name))
            .toHtml();
    assertThat(texts(svg)).contains("</text><script>&\" ");
    assertThat(String.join("", texts(svg))).containsPattern("start-{145}…-{147}end");
  }

  @Test
  void longTextWrapsAndLosesNothing() throws Exception {
    String title =
        "Mean gap of heavy ball and of Nesterov's method on a ravine, under white Gaussian noise";
    String label = "the mean squared distance to the minimizer, over 200 runs";
    String code = "plot([1, 2], title: \"%s\", y_label: \"%s\")".formatted(title, label);
    assertThat(String.join(" ", texts(svg(code)))).contains(title, label);
    assertThat(
            texts(
                svg(
                    "plot(compare(ravine, [heavy_ball(0.01, 0.9), heavy_ball(0.02, 0.9)]), y: \"efold\")")))
        .contains("heavy_ball(alpha: 0.01, beta: 0.9)", "heavy_ball(alpha: 0.02, beta: 0.9)");
  }

  @Test
  void seriesWithOneNameAreNumbered() throws Exception {
    assertThat(texts(svg("plot_roots(ravine, [nesterov, nesterov])")))
        .contains("nesterov, rate 0.9", "nesterov, rate 0.9 (2)");
  }

  @Test
  void aMarkedTuningWidensAMapOrIsNamedInTheLegend() throws Exception {
    String map = "plot_stability(ravine, heavy_ball, tunings: {far: heavy_ball(0.06, -0.2)}";
    assertThat(texts(svg(map + ")"))).contains("far");
    assertThat(texts(svg(map + ", x_range: [0, 0.04])")))
        .contains("far is at (0.06, −0.2), outside these axes");
  }

  @Test
  void aPdfHasItsWidthAndItsTextInAnEmbeddedFont(@TempDir Path folder) throws IOException {
    Mom.builder()
        .allowWrite(folder)
        .build()
        .eval(
            "let f = plot([1, 2], title: \"𝔼‖∇f‖ ∈ ℝ\");"
                + " save(panels([f, f], columns: 2, width: \"8cm\"), \"f.pdf\")");
    try (PDDocument pdf = Loader.loadPDF(folder.resolve("f.pdf").toFile())) {
      PDPage page = pdf.getPage(0);
      assertThat(page.getMediaBox().getWidth()).isCloseTo(8 / 2.54f * 72, within(0.01f));
      assertThat(new PDFTextStripper().getText(pdf)).contains("(a) 𝔼‖∇f‖ ∈ ℝ", "(b)");
      assertThat(page.getResources().getFontNames())
          .singleElement()
          .satisfies(name -> assertThat(page.getResources().getFont(name).isEmbedded()).isTrue());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          panels([])                                  | from 1 to 26 figures
          panels([f, 1])                              | item 1 is a number
          panels([panels([f])])                       | not a single figure
          panels([f], width: "8")                     | one of cm, mm, in or pt
          panels([f], width: "43cm")                  | at most 42 cm
          panels([f, f, f], columns: 3, width: "9cm") | would be 3 cm wide
          panels([f], columns: 0)                     | at least 1
          """)
  void panelsThatCannotBeDrawnAreRefused(String code, String reason) {
    assertThatThrownBy(() -> MOM.eval("let f = plot([1]); " + code)).hasMessageContaining(reason);
  }

  @Test
  void aMillionPointsMakeASmallFileAndKeepTheirOneSpike() throws IOException {
    String code = "let k = range(1e6); plot(where(abs(k - 654321) < 0.5, 100, sin(k)))";
    assertThat(svg(code).length()).isLessThan(200_000);
    BufferedImage image = png(code);
    int[] nearTop =
        image.getRGB(0, image.getHeight() / 6, image.getWidth(), 1, null, 0, image.getWidth());
    assertThat(Arrays.stream(nearTop).filter(color -> color == BLUE).count()).isBetween(2L, 12L);
  }

  @Test
  void aLineThatRunsOverItselfIsDrawnOnceAndKeepsItsLastStroke() throws IOException {
    String code =
        "plot(append([{x: sin(i), y: sin(i * sqrt(2))} for i in range(1e5)], {x: 0, y: 9}),"
            + " style: \"lines\")";
    assertThat(svg(code).length()).isLessThan(400_000);
    BufferedImage image = png(code);
    int[] nearTop =
        image.getRGB(0, image.getHeight() / 6, image.getWidth(), 1, null, 0, image.getWidth());
    assertThat(Arrays.stream(nearTop).filter(color -> color == BLUE).count()).isBetween(2L, 12L);
  }

  @Test
  void aHeatMapHasViridisEndsWhereItsValuesAre() throws IOException {
    BufferedImage image =
        png(
            "plot([{x: x, y: y, z: if x + y == 2 { inf } else { x + 2 * y }} for x in [0, 1] for y in [0, 1]], color: \"z\")");
    int left = image.getWidth() / 4;
    int top = image.getHeight() / 5;
    assertThat(image.getRGB(left, 3 * top)).isEqualTo(0xFF440154);
    assertThat(image.getRGB(left, top)).isEqualTo(0xFFFDE725);
    assertThat(image.getRGB(3 * left, top)).isEqualTo(0xFFDADDE2);
  }

  @Provide
  Arbitrary<List<Double>> awkward() {
    return Arbitraries.of(
            0.0,
            -0.0,
            1.0,
            Math.nextUp(1.0),
            -3.5,
            7.0,
            1e-320,
            1e-300,
            1e15,
            1e300,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.NaN)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "6", tries = 150)
  void anyNumbersCanBeDrawn(
      @ForAll("awkward") List<Double> x, @ForAll("awkward") List<Double> y, @ForAll boolean log)
      throws Exception {
    String code =
        """
        param xs = 0; param ys = 0; param log = 0
        let t = [{x: x, y: y, z: y} for x in xs for y in ys]
        [
          plot(t, log_x: log, log_y: log, style: "both"),
          plot(t, color: "z", log_color: log, style: "points"),
        ]
        """;
    Value figures = MOM.compile(code).run(Map.of("xs", x, "ys", y, "log", log));
    for (int i = 0; i < figures.size(); i++) {
      String svg = figures.get(i).toHtml();
      assertThat(texts(svg)).contains("x", "y").hasSizeLessThan(60);
      assertThat(svg.replaceAll("base64,[^\"]*", ""))
          .doesNotContain("NaN", "Infinity")
          .doesNotContainPattern("[0-9]{17}\\.");
    }
  }

  @Test
  void theLocaleChangesNothing() {
    String usual = svg("plot([0.5, 1500.25])");
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(svg("plot([0.5, 1500.25])")).isEqualTo(usual);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void drawingCanBeStopped() {
    assertThatThrownBy(
            () ->
                new ChartRenderer()
                    .png(
                        figure("plot(range(10))"),
                        () -> {
                          throw new CancellationException();
                        }))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aSavedPageHoldsEveryRowOrTheFigure(@TempDir Path folder) throws IOException {
    Mom.builder()
        .allowWrite(folder)
        .build()
        .eval(
            "let t = [{k: k, f: \"<{k}>\"} for k in range(150)]; save(t, \"t.html\"); save(plot(t.k), \"f.HTML\")");
    assertThat(Files.readString(folder.resolve("t.html")))
        .startsWith("<!doctype html>")
        .contains("&lt;75&gt;");
    assertThat(Files.readString(folder.resolve("f.HTML"))).contains("<title>f</title>", "<svg ");
  }

  @Test
  void aReportShowsEachFigureOnceWhereItIsPrintedOrElseMade() {
    Report report = new Report();
    String code =
        "let a = plot([1], title: \"A\"); plot([2], title: \"B\"); print \"<text>\"; print a # \"end\"";
    Mom.builder().onPrint(report::printed).onFigure(report::madeFigure).build().eval(code);
    assertThat(report.html("t", code, List.of("n=<1>")))
        .containsSubsequence(
            "n=&lt;1&gt;", ">B</text>", "&lt;text&gt;", ">A</text>", "<i># &quot;end&quot;</i>")
        .matches(page -> page.split("<figure>", -1).length == 3, "has two figures");
  }
}
