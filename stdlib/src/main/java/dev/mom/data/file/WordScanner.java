package dev.mom.data.file;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Steps through the words of a file, which spaces separate. A line may have any length. */
final class WordScanner implements Closeable {
  /** Above the 1,100 characters of a double's longest exact expansion. */
  private static final int LONGEST_WORD = 2048;

  private static final int END = -1;
  private static final char NO_BREAK_SPACE = '\u00A0';
  private static final int BUFFER = 1 << 13;

  private final DataFile file;
  private final PushbackReader reader;
  private final Budget budget;
  private final char[] buffer = new char[BUFFER];
  private int position;
  private int filled;
  private int start;
  private int length;
  private long line = 1;
  private int comment = END;

  WordScanner(DataFile file, Budget budget) throws IOException {
    this(file, file.open(StandardCharsets.UTF_8), budget);
  }

  private WordScanner(DataFile file, Reader text, Budget budget) {
    this.file = file;
    this.reader = new PushbackReader(text, BUFFER);
    this.budget = budget;
  }

  /** Reads a stretch of words into a new result. */
  interface Parser<T> {
    T parse(WordScanner words) throws IOException;
  }

  /** Parses the rest of the file on several threads, and stores the results in file order. */
  <T> void parseInPieces(Parser<T> parser, Consumer<T> store) throws IOException {
    reader.unread(buffer, position, filled - position);
    position = filled;
    Pieces.parse(
        reader,
        budget,
        piece -> {
          WordScanner words = new WordScanner(file, piece.text(), budget);
          words.comment = comment;
          T part = parser.parse(words);
          return () -> store.accept(part);
        });
  }

  /**
   * From now on, this character, which is # or %, starts a comment that runs to the end of its
   * line.
   */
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
    // Most words follow one space at most, and end within the buffer at a space or a line end.
    int from = position < filled && buffer[position] == ' ' ? position + 1 : position;
    int at = from;
    while (at < filled && buffer[at] > '%' && buffer[at] < NO_BREAK_SPACE) {
      at++;
    }
    if (at == filled
        || at - from > LONGEST_WORD
        || !(buffer[at] == '\n' || buffer[at] == '\r' || (buffer[at] == ' ' && at > from))) {
      return nextOnLineSlowly();
    }
    start = from;
    length = at - from;
    position = at;
    return at > from;
  }

  private boolean nextOnLineSlowly() throws IOException {
    length = 0;
    boolean inComment = false;
    for (int c = peek(); c != END && c != '\n' && c != '\r'; c = peek()) {
      inComment |= c == comment;
      if (inComment || c == ' ' || c == '\t' || c == NO_BREAK_SPACE) {
        if (length > 0) {
          break;
        }
      } else if (length == LONGEST_WORD) {
        throw refusal(quoted() + " is too long to be a number");
      } else if (length++ == 0) {
        start = position;
      }
      position++;
    }
    return length > 0;
  }

  /** Refuses another word on this line. */
  void endLine(String content) throws IOException {
    if (nextOnLine()) {
      throw refusal("unexpected " + quoted() + " after " + content);
    }
  }

  private int peek() throws IOException {
    if (position == filled) {
      refill();
    }
    return position < filled ? buffer[position] : END;
  }

  /** Reads more text, after moving the current word to the front of the buffer. */
  private void refill() throws IOException {
    budget.poll();
    System.arraycopy(buffer, start, buffer, 0, length);
    start = 0;
    position = length;
    filled = length + Math.max(0, reader.read(buffer, length, BUFFER - length));
  }

  int length() {
    return length;
  }

  int indexOf(char wanted) {
    for (int at = 0; at < length; at++) {
      if (buffer[start + at] == wanted) {
        return at;
      }
    }
    return -1;
  }

  /** The word's first characters as a whole number, or -1. A huge one is capped. */
  long wholeNumber(int end) {
    int first = buffer[start] == '+' ? 1 : 0;
    long value = 0;
    for (int at = first; at < end; at++) {
      char digit = (char) (buffer[start + at] - '0');
      if (digit > 9) {
        return -1;
      }
      value = value < Integer.MAX_VALUE ? value * 10 + digit : value;
    }
    return end > first ? Math.min(Integer.MAX_VALUE, value) : -1;
  }

  /** The word from a position on as a finite number, or NaN. */
  double number(int from) {
    return DecimalParser.parse(buffer, start + from, length - from);
  }

  String text() {
    return new String(buffer, start, length);
  }

  String quoted() {
    return DataFile.quote(text());
  }

  /** An error at the current line. */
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
