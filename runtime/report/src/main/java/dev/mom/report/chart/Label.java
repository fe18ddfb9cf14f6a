package dev.mom.report.chart;

import dev.mom.report.chart.Canvas.Lettering;
import dev.mom.report.chart.TextLine.Letter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Text that is wrapped into as many lines as its room requires. */
final class Label {
  /** From one baseline to the next, in ems. */
  static final double LEADING = 1.3;

  /** From the top of a line to its baseline, in ems. */
  private static final double ASCENT = 0.98;

  /** Longer text is no label, and could fill a page. It keeps its start and its end. */
  private static final int MOST_CHARACTERS = 300;

  /** Where a line has no space, it ends after one of these if it can. */
  private static final String SOFT_BREAKS = "(,/-_=";

  private final List<TextLine> lines = new ArrayList<>();
  private final double size;

  Label(String text, double size, double room) {
    this.size = size;
    List<Letter> letters = TextLine.parse(shortened(text)).letters();
    int start = 0;
    while (start < letters.size()) {
      int end = endOfLine(letters, start, room / size);
      lines.add(new TextLine(letters.subList(start, end)));
      start = end < letters.size() && letters.get(end).character() == ' ' ? end + 1 : end;
    }
  }

  /**
   * Names for one legend or axis, of which no two look alike. Those that only typesetting would
   * make alike, such as x_1 and x_(1), are shown as they were written. Any that are still alike are
   * numbered.
   */
  static List<String> distinct(List<String> names) {
    Map<TextLine, Set<String>> spellings = new HashMap<>();
    names.forEach(name -> spellings.computeIfAbsent(look(name), it -> new HashSet<>()).add(name));
    Set<TextLine> taken = new HashSet<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      boolean ambiguous = spellings.getOrDefault(look(name), Set.of()).size() > 1;
      String written = ambiguous ? TextLine.escaped(name) : name;
      String shown = written;
      for (int number = 2; !taken.add(look(shown)); number++) {
        shown = written + " (" + number + ")";
      }
      distinct.add(shown);
    }
    return distinct;
  }

  private static TextLine look(String name) {
    return TextLine.parse(shortened(name).strip().replaceAll("\\s+", " "));
  }

  private static String shortened(String text) {
    if (text.codePointCount(0, text.length()) <= MOST_CHARACTERS) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, MOST_CHARACTERS / 2))
        + "…"
        + text.substring(text.offsetByCodePoints(text.length(), -MOST_CHARACTERS / 2));
  }

  private static int endOfLine(List<Letter> letters, int start, double room) {
    int space = start;
    int soft = start;
    double width = letters.get(start).advance();
    for (int at = start + 1; at < letters.size(); at++) {
      Letter letter = letters.get(at);
      space = letter.character() == ' ' ? at : space;
      soft = SOFT_BREAKS.indexOf(letters.get(at - 1).character()) >= 0 ? at : soft;
      width += letter.advance();
      if (width > room && !letter.isAccent()) {
        return space > start ? space : soft > start ? soft : at;
      }
    }
    return letters.size();
  }

  double width() {
    return size * lines.stream().mapToDouble(TextLine::width).max().orElse(0);
  }

  double height() {
    return size * LEADING * lines.size();
  }

  /**
   * Draws the lines under each other from {@code top}, each with its anchor at x. Turned by -90
   * degrees, they read upward, their top is at x, and their anchors are at {@code top}.
   */
  void draw(Canvas canvas, double x, double top, int color, double anchor, int degrees) {
    Lettering lettering = new Lettering(size, color, anchor, degrees);
    double turn = Math.toRadians(degrees);
    for (int i = 0; i < lines.size(); i++) {
      double down = size * (ASCENT + LEADING * i);
      canvas.text(lines.get(i), x - down * Math.sin(turn), top + down * Math.cos(turn), lettering);
    }
  }
}
