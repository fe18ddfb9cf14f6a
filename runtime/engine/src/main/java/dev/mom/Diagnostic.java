package dev.mom;

import java.util.List;
import java.util.Optional;

/**
 * One fault in a script or its data.
 *
 * @param place empty where no line of a script is to blame
 * @param calls the calls that led to the place, innermost first
 */
public record Diagnostic(
    String message, Optional<Place> place, List<String> hints, List<Caller> calls) {
  /** How much of a long line is shown before the place, and from it on. */
  private static final int BEFORE = 60;

  private static final int AFTER = 100;

  /** Cutting fewer characters than this from the start of a line is not worth an ellipsis. */
  private static final int SHORTEST_CUT = 20;

  /**
   * A part of a script. Lines and columns count from 1, and columns in code points.
   *
   * @param start the offset in the script, in UTF-16 units
   * @param end the offset just past the part
   * @param lineText the line on which the part starts
   */
  public record Place(String source, int line, int column, int start, int end, String lineText) {
    @Override
    public String toString() {
      return source + ":" + line + ":" + column;
    }
  }

  /** A call of a function, made {@code times} in a row from the same place. */
  public record Caller(String function, Place place, int times) {}

  /** The fault as the command shows it, with no line end after it. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("error: ").append(message);
    String margin = " ".repeat(place.map(at -> Integer.toString(at.line()).length()).orElse(1) + 1);
    place.ifPresent(at -> quote(at, margin, text));
    for (String hint : hints) {
      text.append('\n').append(margin).append(" = hint: ").append(hint);
    }
    for (Caller call : calls) {
      text.append('\n').append(margin).append(" = in ").append(call.function());
      text.append(", called at ").append(call.place());
      text.append(call.times() > 1 ? " (" + call.times() + " times)" : "");
    }
    return text.toString();
  }

  private static void quote(Place at, String margin, StringBuilder text) {
    String line = at.lineText();
    int column = Math.min(at.column() - 1, line.codePointCount(0, line.length()));
    int start = line.offsetByCodePoints(0, column);
    int from = line.offsetByCodePoints(0, column > BEFORE + SHORTEST_CUT ? column - BEFORE : 0);
    int to =
        line.offsetByCodePoints(start, Math.min(AFTER, line.codePointCount(start, line.length())));
    String lead = (from > 0 ? "..." : "") + line.substring(from, start);
    String shown = lead + line.substring(start, to) + (to < line.length() ? "..." : "");
    int width = line.codePointCount(start, Math.min(to, start + at.end() - at.start()));
    text.append('\n').append(margin).append("--> ").append(at);
    text.append('\n').append(margin).append(" |");
    // Control characters would move the terminal's cursor, and the marks with it.
    text.append("\n ").append(at.line()).append(" | ").append(shown.replaceAll("\\p{Cc}", " "));
    text.append('\n').append(margin).append(" | ");
    text.append(" ".repeat(lead.codePointCount(0, lead.length())));
    text.append("^".repeat(Math.max(1, width)));
  }
}
