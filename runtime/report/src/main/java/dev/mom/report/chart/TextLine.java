package dev.mom.report.chart;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a label, with its subscripts and superscripts. Lengths are in ems. */
record TextLine(List<Letter> letters) {
  /** Where a letter stands: its size, and how far its baseline drops. */
  enum Script {
    NORMAL(1, 0),
    SUB(0.72, 0.2),
    SUPER(0.72, -0.36);

    final double size;
    final double drop;

    Script(double size, double drop) {
      this.size = size;
      this.drop = drop;
    }
  }

  record Letter(int character, Script script) {
    Typeface.Glyph glyph() {
      return Typeface.SANS.glyph(character);
    }

    boolean isAccent() {
      return Character.getType(character) == Character.NON_SPACING_MARK;
    }

    double advance() {
      return isAccent() ? 0 : script.size * glyph().advance();
    }
  }

  /** A letter, and where its origin lies from the start of the baseline. */
  record Placed(Letter letter, double x, double y) {}

  /**
   * A backslash that keeps a sign as it is, or a sign and what it lowers or raises. A bare
   * underscore lowers only between single characters, so that names such as rs_hb stay as they are.
   */
  private static final Pattern SCRIPT =
      Pattern.compile(
          "\\\\(?<plain>[_^])"
              + "|(?<=\\S)[_^](?:\\((?<round>[^()]+)\\)|\\{(?<curly>[^{}]+)})"
              + "|(?<=\\S)\\^(?<power>[-−]?\\d+(?:\\.\\d+)?|\\*|\\p{L}(?!\\p{L}))"
              + "|(?<=[^\\s_])(?<![\\p{L}_]\\p{L})_(?<index>(?:\\d+|[\\p{L}*∞])(?![\\p{L}\\d_]))");

  /** The space between a letter and an accent above it. */
  private static final double ACCENT_GAP = 0.09;

  static TextLine parse(String text) {
    List<Letter> letters = new ArrayList<>();
    Matcher found = SCRIPT.matcher(text);
    int done = 0;
    for (; found.find(); done = found.end()) {
      append(letters, text.substring(done, found.start()), Script.NORMAL);
      char sign = text.charAt(found.start());
      Script script = sign == '_' ? Script.SUB : sign == '^' ? Script.SUPER : Script.NORMAL;
      for (int group = 1; group <= found.groupCount(); group++) {
        if (found.group(group) != null) {
          append(letters, found.group(group).replace('-', '−'), script);
        }
      }
    }
    append(letters, text.substring(done), Script.NORMAL);
    return new TextLine(letters);
  }

  /** Text that {@link #parse} leaves as it is. */
  static String escaped(String text) {
    return text.replaceAll("[_^]", "\\\\$0");
  }

  private static void append(List<Letter> letters, String text, Script script) {
    text.codePoints()
        .map(character -> Character.isISOControl(character) ? ' ' : character)
        .forEach(character -> letters.add(new Letter(character, script)));
  }

  double width() {
    return letters.stream().mapToDouble(Letter::advance).sum();
  }

  /** The letters from left to right, with each accent centred on the letter before it. */
  List<Placed> placed() {
    List<Placed> all = new ArrayList<>();
    Rectangle2D base = new Rectangle2D.Double();
    double baseX = 0;
    double x = 0;
    for (Letter letter : letters) {
      Rectangle2D own = letter.glyph().bounds();
      Script script = letter.script();
      if (letter.isAccent()) {
        double lift = own.getMaxY() < 0 ? base.getMinY() - ACCENT_GAP - own.getMaxY() : 0;
        double shift = base.getCenterX() - own.getCenterX();
        all.add(new Placed(letter, baseX + script.size * shift, script.drop + script.size * lift));
      } else {
        all.add(new Placed(letter, x, script.drop));
        base = own;
        baseX = x;
        x += letter.advance();
      }
    }
    return all;
  }
}
