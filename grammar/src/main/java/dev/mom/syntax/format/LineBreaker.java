package dev.mom.syntax.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Text with nested groups and possible line breaks. It chooses the breaks that make the text fit
 * the page, in linear time.
 */
final class LineBreaker {
  static final int WIDTH = 100;
  private static final int INDENT = 2;

  /** A place where a line may end. If it does not, SOFT writes nothing and the others a space. */
  enum Break {
    ALWAYS,
    /** Ends the line if its group does not fit on one. */
    SPACE,
    SOFT,
    /** Ends the line if the group that follows does not fit on it. */
    FILL,
    /** As FILL, but only if that group then fits on the next line, one step further in. */
    HANG
  }

  private enum Mark {
    OPEN,
    CLOSE,
    INDENT,
    DEDENT,
    /** A comma, if its group is broken. */
    LAST_COMMA,
    BLANK_LINE
  }

  private record Comment(String text, boolean trailing) {}

  /** Each is a string, a break, a mark or a comment. */
  private final List<Object> items = new ArrayList<>();

  void text(String text) {
    items.add(text);
  }

  /** FILL and HANG come just before a group. */
  void add(Break place) {
    items.add(place);
  }

  /** A comment ends its line, and breaks every group around it. */
  void comment(String text, boolean trailing) {
    items.add(new Comment(text, trailing));
  }

  void open() {
    items.add(Mark.OPEN);
  }

  void close() {
    items.add(Mark.CLOSE);
  }

  void indent() {
    items.add(Mark.INDENT);
  }

  void dedent() {
    items.add(Mark.DEDENT);
  }

  void lastComma() {
    items.add(Mark.LAST_COMMA);
  }

  void blankLine() {
    items.add(Mark.BLANK_LINE);
  }

  String render() {
    long[] needs = measure();
    FormattedLines page = new FormattedLines();
    Deque<Boolean> broken = new ArrayDeque<>(List.of(true));
    int indent = 0;
    for (int i = 0; i < items.size(); i++) {
      Object item = items.get(i);
      if (item instanceof String text) {
        page.write(text, indent);
      } else if (item instanceof Comment comment) {
        page.comment(comment.text(), comment.trailing(), indent);
      } else if (item instanceof Break place) {
        boolean overflows = broken.element() && page.column() + 1 + needs[i + 1] > WIDTH;
        if (place == Break.HANG && overflows && indent + INDENT + needs[i + 1] <= WIDTH) {
          page.endLine();
          page.write("", indent + INDENT);
        } else if (place == Break.FILL ? overflows : place != Break.HANG && broken.element()) {
          page.endLine();
        } else if (place != Break.SOFT) {
          page.write(" ", indent);
        }
      } else {
        switch ((Mark) item) {
          case OPEN ->
              broken.push(broken.element() && Math.max(page.column(), indent) + needs[i] > WIDTH);
          case CLOSE -> broken.pop();
          case INDENT -> indent += INDENT;
          case DEDENT -> indent -= INDENT;
          case LAST_COMMA -> page.write(broken.element() ? "," : "", indent);
          case BLANK_LINE -> page.blankLine();
        }
      }
    }
    return page.text();
  }

  /** For each group's start, its width on one line, with what follows up to the next break. */
  private long[] measure() {
    long[] needs = new long[items.size() + 1];
    Deque<Long> ends = new ArrayDeque<>();
    long fromEnd = 0;
    long nextBreak = 0;
    for (int i = items.size() - 1; i >= 0; i--) {
      Object item = items.get(i);
      if (item instanceof String text) {
        fromEnd += FormattedLines.width(text);
      } else if (item instanceof Comment || item instanceof Break) {
        fromEnd +=
            item instanceof Comment || item == Break.ALWAYS
                ? WIDTH + 1
                : item == Break.SOFT ? 0 : 1;
        nextBreak = fromEnd;
      } else if (item == Mark.CLOSE) {
        ends.push(nextBreak);
      } else if (item == Mark.OPEN) {
        needs[i] = fromEnd - ends.pop();
      }
    }
    return needs;
  }
}
