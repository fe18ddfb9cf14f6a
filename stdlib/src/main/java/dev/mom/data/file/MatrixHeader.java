package dev.mom.data.file;

import dev.mom.data.DataLimits;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The banner and the size line of a Matrix Market file.
 *
 * @param pattern whether entries have no value, and stand for 1
 * @param mirrorSign what an entry is multiplied by across the diagonal, or 0 if all are given
 * @param count how many entries follow
 */
record MatrixHeader(
    boolean coordinate,
    boolean pattern,
    boolean integer,
    int mirrorSign,
    int rows,
    int columns,
    int count) {
  private static final String BANNER_HINT =
      "the first line reads like `%%MatrixMarket matrix coordinate real general`";

  static MatrixHeader read(WordScanner words) throws IOException {
    if (!words.next() || !words.text().matches("(?i)%%?MatrixMarket")) {
      throw words.refusal("the Matrix Market banner is missing", BANNER_HINT);
    }
    keyword(words, "matrix");
    boolean coordinate = keyword(words, "coordinate", "array").equals("coordinate");
    String field = keyword(words, "real", "double", "integer", "unsigned-integer", "pattern");
    int mirrorSign =
        switch (keyword(words, "general", "symmetric", "skew-symmetric", "hermitian")) {
          case "general" -> 0;
          case "skew-symmetric" -> -1;
          default -> 1;
        };
    if (field.equals("pattern") && !coordinate) {
      throw words.refusal("a pattern matrix must be in coordinate format");
    }
    words.commentsStartWith('%');
    words.endLine("the banner");
    int rows = size(words, words.next(), "rows", DataLimits.MAX_SIDE);
    int columns = size(words, words.nextOnLine(), "columns", DataLimits.MAX_SIDE);
    if (rows == 0 || columns == 0) {
      throw words.refusal("a matrix needs at least one row and one column");
    }
    if (mirrorSign != 0 && rows != columns) {
      throw words.refusal("a matrix with a symmetry must be square, not " + rows + " x " + columns);
    }
    long count =
        coordinate
            ? size(words, words.nextOnLine(), "entries", DataLimits.MAX_ENTRIES)
            : mirrorSign == 0 ? (long) rows * columns : rows * (rows + (long) mirrorSign) / 2;
    words.endLine("the size");
    if (!coordinate && (long) rows * columns > DataLimits.MAX_ENTRIES) {
      throw words.refusal(
          rows + " x " + columns + " entries are past the limit of " + DataLimits.MAX_ENTRIES);
    }
    return new MatrixHeader(
        coordinate,
        field.equals("pattern"),
        field.endsWith("integer"),
        mirrorSign,
        rows,
        columns,
        (int) count);
  }

  private static String keyword(WordScanner words, String... allowed) throws IOException {
    String word = words.nextOnLine() ? words.text().toLowerCase(Locale.ROOT) : "";
    if (word.equals("complex")) {
      throw words.refusal("the matrix is complex, and Mom works with real numbers");
    }
    if (!List.of(allowed).contains(word)) {
      String found = word.isEmpty() ? "ends" : "has " + words.quoted();
      throw words.refusal(
          "the banner " + found + " where it needs " + String.join(" or ", allowed), BANNER_HINT);
    }
    return word;
  }

  private static int size(WordScanner words, boolean present, String what, int limit) {
    long size = present ? words.wholeNumber(words.length()) : -1;
    if (size < 0) {
      throw words.refusal(
          "expected the number of " + what + (present ? ", but found " + words.quoted() : ""));
    }
    if (size > limit) {
      throw words.refusal(words.quoted() + " " + what + " are past the limit of " + limit);
    }
    return (int) size;
  }
}
