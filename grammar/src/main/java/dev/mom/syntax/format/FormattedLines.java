package dev.mom.syntax.format;

import java.util.ArrayList;
import java.util.List;

/** Formatted lines. Comments that end neighbouring lines start in one column. */
final class FormattedLines {
  private static final int COMMENT_GAP = 2;

  private record Line(String code, String comment) {
    boolean aligns() {
      return !comment.isEmpty() && width(code) <= LineBreaker.WIDTH;
    }
  }

  private final List<Line> lines = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();
  private int column;

  static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  int column() {
    return column;
  }

  /** Adds to the line, which this starts at the given indent if it is new. */
  void write(String text, int indent) {
    if (line.isEmpty()) {
      if (text.equals(" ")) {
        return;
      }
      line.append(" ".repeat(indent));
      column = indent;
    }
    line.append(text);
    column += width(text);
  }

  void comment(String text, boolean trailing, int indent) {
    if (trailing) {
      endLine(text);
    } else {
      endLine();
      write(text, indent);
      endLine();
    }
  }

  /** Does nothing at the start of a line. */
  void endLine() {
    endLine("");
  }

  private void endLine(String comment) {
    String code = line.toString().stripTrailing();
    if (!code.isEmpty()) {
      lines.add(new Line(code, comment));
    }
    line.setLength(0);
    column = 0;
  }

  void blankLine() {
    endLine();
    lines.add(new Line("", ""));
  }

  String text() {
    endLine();
    StringBuilder text = new StringBuilder();
    for (int start = 0, end; start < lines.size(); start = end) {
      int widest = width(lines.get(start).code());
      end = start + 1;
      while (end < lines.size() && lines.get(start).aligns() && lines.get(end).aligns()) {
        widest = Math.max(widest, width(lines.get(end++).code()));
      }
      for (Line each : lines.subList(start, end)) {
        int gap = each.comment().isEmpty() ? 0 : widest - width(each.code()) + COMMENT_GAP;
        text.append(each.code()).append(" ".repeat(gap)).append(each.comment()).append('\n');
      }
    }
    return text.toString();
  }
}
