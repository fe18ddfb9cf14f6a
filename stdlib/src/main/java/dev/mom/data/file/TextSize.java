package dev.mom.data.file;

import dev.mom.work.Budget;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;

/**
 * The size of a file's text, from a quick first pass that lets its table be allocated once.
 *
 * @param lines how many lines are not empty, without a last one that has no line end
 */
record TextSize(long characters, long lines, boolean hasQuotes) {
  /** For a text that was not counted, and so may have quotes. */
  static final TextSize UNKNOWN = new TextSize(0, 0, true);

  static TextSize of(DataFile file, Charset encoding, Budget budget) {
    try (Reader text = file.open(encoding)) {
      char[] buffer = new char[1 << 14];
      long characters = 0;
      long lines = 0;
      boolean hasQuotes = false;
      boolean atLineStart = true;
      for (int count = text.read(buffer); count > 0; count = text.read(buffer)) {
        budget.poll();
        characters += count;
        // The JVM searches a string many characters at a time.
        String piece = new String(buffer, 0, count);
        hasQuotes = hasQuotes || piece.indexOf('"') >= 0;
        lines += ends(piece, '\n', atLineStart) + ends(piece, '\r', atLineStart);
        atLineStart = isLineEnd(buffer[count - 1]);
      }
      return new TextSize(characters, lines, hasQuotes);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static int ends(String piece, char end, boolean atLineStart) {
    int count = 0;
    for (int at = piece.indexOf(end); at >= 0; at = piece.indexOf(end, at + 1)) {
      count += (at == 0 ? atLineStart : isLineEnd(piece.charAt(at - 1))) ? 0 : 1;
    }
    return count;
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
