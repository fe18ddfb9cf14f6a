package dev.mom.data;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** Walks through a file of words between spaces, line by line, without holding a line. */
final class Words implements Closeable {
  /** Above the 1,100 characters of a double's longest exact expansion. */
  private static final int LONGEST_WORD = 2048;

  private static final int END = -1;

  private final DataFile file;
  private final Reader reader;
  private final Budget budget;
  private final char[] buffer = new char[1 << 14];
  private final char[] word = new char[LONGEST_WORD];
  private int position;
  private int filled;
  private int length;
  private long line = 1;
  private int comment = END;

  Words(DataFile file, Budget budget) throws IOException {
    this.file = file;
    this.reader = file.open(StandardCharsets.UTF_8);
    this.budget = budget;
  }

  /** From now on, this character hides the rest of its line. */
  void commentsStartWith(char mark) {
    comment = mark;
  }

  /** Moves to the next word, on whichever line. False at the end of the file. */
  boolean next() throws IOException {
    while (!nextOnLine()) {
      int end = peek();
      if (end == END) {
        return false;
      }
      position++;
      if (end == '\r' && peek() == '\n') {
        position++;
      }
      line++;
    }
    return true;
  }

  /** Moves to the next word of this line. False at the line's end. */
  boolean nextOnLine() throws IOException {
    length = 0;
    boolean hidden = false;
    for (int c = peek(); c != END && c != '\n' && c != '\r'; c = peek()) {
      hidden |= c == comment;
      if (hidden || c == ' ' || c == '\t' || c == '\u00A0') {
        if (length > 0) {
          break;
        }
      } else if (length == LONGEST_WORD) {
        throw refusal(quoted() + " is too long to be a number");
      } else {
        word[length++] = (char) c;
      }
      position++;
    }
    return length > 0;
  }

  private int peek() throws IOException {
    if (position == filled) {
      budget.poll();
      position = 0;
      filled = Math.max(0, reader.read(buffer));
    }
    return position < filled ? buffer[position] : END;
  }

  int length() {
    return length;
  }

  int indexOf(char wanted) {
    for (int at = 0; at < length; at++) {
      if (word[at] == wanted) {
        return at;
      }
    }
    return -1;
  }

  /** The word's first characters as a whole number, or -1. A huge one is capped. */
  long wholeNumber(int end) {
    int start = word[0] == '+' ? 1 : 0;
    long value = 0;
    for (int at = start; at < end; at++) {
      if (word[at] < '0' || word[at] > '9') {
        return -1;
      }
      value = Math.min(Integer.MAX_VALUE, value * 10 + (word[at] - '0'));
    }
    return end > start ? value : -1;
  }

  /** The word from a position on as a finite number, or NaN. */
  double number(int start) {
    return Numerals.parse(word, start, length - start);
  }

  String text() {
    return new String(word, 0, length);
  }

  String quoted() {
    return DataFile.quote(text());
  }

  /** Blames the current line. */
  Refusal refusal(String cause, String... hints) {
    String text = text();
    return text.indexOf(DataFile.UNDECODABLE) >= 0 || text.indexOf(0) >= 0
        ? file.refusal(line, "this is not UTF-8 text", "unpack the file, or save it as UTF-8")
        : file.refusal(line, cause, hints);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
