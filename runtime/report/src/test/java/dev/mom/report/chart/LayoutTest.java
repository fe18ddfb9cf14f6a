package dev.mom.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.Mom;
import dev.mom.figure.Drawing;
import dev.mom.figure.Mark;
import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  /** Measures the ink of each line of text, and of each line and dot that shows data. */
  private static final class Ruler implements Canvas {
    record Text(String words, Rectangle2D box) {}

    final List<Text> texts = new ArrayList<>();
    final List<Shape> marks = new ArrayList<>();
    final List<Shape> fills = new ArrayList<>();
    final List<Rectangle2D> windows = new ArrayList<>();
    Rectangle2D window;

    @Override
    public void stroke(Shape shape, Pen pen) {
      if (pen.width() >= 1) {
        int round = BasicStroke.CAP_ROUND;
        marks.add(new BasicStroke((float) pen.width(), round, round).createStrokedShape(shape));
        windows.add(window);
      }
    }

    @Override
    public void fill(Shape shape, int color) {
      fills.add(shape);
    }

    @Override
    public void text(TextLine line, double x, double baseline, Lettering lettering) {
      Path2D ink = new Path2D.Double();
      StringBuilder words = new StringBuilder();
      for (TextLine.Placed placed : line.placed()) {
        Shape glyph = placed.letter().glyph().outline();
        ink.append(glyph.getPathIterator(lettering.transform(line, placed, x, baseline)), false);
        words.appendCodePoint(placed.letter().character());
      }
      texts.add(new Text(words.toString(), ink.getBounds2D()));
    }

    @Override
    public void image(BufferedImage image, Rectangle2D place) {}

    @Override
    public void within(Rectangle2D part, Runnable drawing) {
      window = part;
      drawing.run();
      window = null;
    }

    List<String> faults() {
      List<String> faults = new ArrayList<>();
      for (int i = 0; i < texts.size(); i++) {
        Text text = texts.get(i);
        if (!fills.get(0).contains(text.box())) {
          faults.add(text.words() + " is cut off");
        }
        texts.subList(0, i).stream()
            .filter(other -> other.box().intersects(text.box()))
            .forEach(other -> faults.add(text.words() + " covers " + other.words()));
        for (int m = 0; m < marks.size(); m++) {
          Rectangle2D part = windows.get(m);
          if (marks
              .get(m)
              .intersects(part == null ? text.box() : part.createIntersection(text.box()))) {
            faults.add(text.words() + " covers a mark");
          }
        }
      }
      return faults;
    }
  }

  static Stream<Path> scripts() throws IOException {
    List<Path> scripts = new ArrayList<>(List.of(Path.of("src/test/resources/crowded.mom")));
    try (Stream<Path> samples = Files.list(Path.of("../../samples"))) {
      for (Path sample : samples.filter(file -> file.toString().endsWith(".mom")).toList()) {
        if (Files.readString(sample).contains("plot")) {
          scripts.add(sample);
        }
      }
    }
    return scripts.stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void noTextCoversAnythingOrIsCutOff(Path script, @TempDir Path folder) throws IOException {
    List<Drawing> drawings = new ArrayList<>();
    Mom.builder()
        .allowRead(folder)
        .allowWrite(folder)
        .onPrint(value -> {})
        .onFigure(value -> drawings.add(value.drawing().orElseThrow()))
        .build()
        .compile(Files.copy(script, folder.resolve("script.mom")))
        .run();
    assertThat(drawings).isNotEmpty();
    for (Drawing drawing : drawings) {
      for (Sheet sheet : List.of(Sheet.of(drawing, () -> {}), Sheet.forPhone(drawing, () -> {}))) {
        Ruler ruler = sheet.drawn(new Ruler());
        assertThat(ruler.texts).isNotEmpty();
        assertThat(ruler.faults()).as("%s at %s", drawing.description(), sheet.width()).isEmpty();
      }
    }
  }

  @Test
  void noTwoSeriesShareAPen() {
    DoubleBuffer none = DoubleBuffer.allocate(0);
    assertThat(
            IntStream.range(0, 200)
                .boxed()
                .flatMap(
                    color ->
                        Stream.of(Mark.Style.LINE, Mark.Style.DASHED)
                            .map(
                                style ->
                                    Palette.pen(new Mark.Series("", color, style, none, none)))))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x: \"k\", group: \"name\"", "x: \"name\""})
  void noTwoNamesLookAlike(String columns) {
    String code =
        """
        let names = ["x_1", "x_(1)", "a", "a ", "a (2)", "", "y_2"]
        plot([{k: 0, v: 1, name: name} for name in names], y: "v", %s)
        """;
    Drawing drawing = Mom.builder().build().eval(code.formatted(columns)).drawing().orElseThrow();
    assertThat(Sheet.of(drawing, () -> {}).drawn(new Ruler()).texts)
        .extracting(Ruler.Text::words)
        .containsSubsequence("x_1", "x_(1)", "a", "a  (2)", "a (2) (2)", "\"\"", "y2");
  }

  @Test
  void charactersThatTheFontLacksDoNotLookAlike() {
    Area difference = new Area(Typeface.SANS.glyph('損').outline());
    difference.exclusiveOr(new Area(Typeface.SANS.glyph('精').outline()));
    assertThat(difference.isEmpty()).isFalse();
  }

  @Test
  void aNameDoesNotStandWhereAnotherPinsWould() {
    Rectangle2D area = new Rectangle2D.Double(0, 0, 300, 200);
    List<Point2D> pins =
        IntStream.range(0, 9)
            .<Point2D>mapToObj(i -> new Point2D.Double(110 + 10 * i, 100 - 3 * i))
            .toList();
    LabelPlacement placement = new LabelPlacement(new Sketch(area, true), area, pins);
    for (Point2D own : pins) {
      assertThat(placement.place(new Label("tmm", 11.5, 100), List.of(own))).isTrue();
      Rectangle2D box = placement.placed.get(placement.placed.size() - 1).box();
      assertThat(pins)
          .filteredOn(pin -> !pin.equals(own))
          .noneMatch(pin -> box.intersects(pin.getX() - 7, pin.getY() - 7, 14, 14));
    }
  }

  @Test
  void arrowsOfSeveralSeriesDoNotHideEachOther() {
    String code = "plot([{x: 0, a: inf, b: inf, c: 1}], y: [\"a\", \"b\", \"c\"])";
    Drawing drawing = Mom.builder().build().eval(code).drawing().orElseThrow();
    List<Shape> fills = Sheet.of(drawing, () -> {}).drawn(new Ruler()).fills;
    // The paper comes first, and the legend's arrow last.
    assertThat(fills).hasSize(4);
    assertThat(fills.get(1).intersects(fills.get(2).getBounds2D())).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x_k^2 + θ_12          | x↓k↑2 + θ↓1↓2
          x_(k+1) e^{-t} f^*    | x↓k↓+↓1 e↑−↑t f↑*
          10^-3 ∇f_i            | 10↑−↑3 ∇f↓i
          rs_hb grad_norm lr_1  | rs_hb grad_norm lr_1
          h2_squared a_b_c 2 ^ 3 | h2_squared a_b_c 2 ^ 3
          x\\_k                 | x_k
          """)
  void scriptsAreLoweredAndRaisedAndNamesAreNot(String text, String expected) {
    StringBuilder shown = new StringBuilder();
    for (TextLine.Letter letter : TextLine.parse(text).letters()) {
      shown.append(
          switch (letter.script()) {
            case NORMAL -> "";
            case SUB -> "↓";
            case SUPER -> "↑";
          });
      shown.appendCodePoint(letter.character());
    }
    assertThat(shown).hasToString(expected);
  }

  @Test
  void theFontHasTheFieldsSignsAndAnAccentSitsOnItsLetter() {
    assertThat("∇∈ℝ𝔼‖∞≤≥≈⟨⟩√∑∂→×±ℓ⋆ₖ₀⁻αβκλμρσθζЖ".codePoints())
        .allMatch(sign -> Typeface.SANS.glyph(sign).present());
    for (String text : List.of("x̄", "F̂")) {
      List<Rectangle2D> ink = new ArrayList<>();
      TextLine line = TextLine.parse(text);
      Canvas.Lettering lettering = new Canvas.Lettering(100, 0, 0, 0);
      for (TextLine.Placed placed : line.placed()) {
        Shape glyph = placed.letter().glyph().outline();
        ink.add(
            lettering.transform(line, placed, 0, 0).createTransformedShape(glyph).getBounds2D());
      }
      assertThat(ink.get(1).getCenterX() - ink.get(0).getCenterX()).isBetween(-1.0, 1.0);
      assertThat(ink.get(0).getMinY() - ink.get(1).getMaxY()).isBetween(1.0, 15.0);
    }
  }
}
