package dev.mom.data.file;

import dev.mom.data.DataLimits;
import dev.mom.data.Dataset;
import dev.mom.work.Budget;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the format of LIBSVM and SVMlight: on each line a label, then index:value pairs. */
public final class Libsvm {
  private final SparseEntries entries;
  private final int lowestAllowed;
  private final Budget budget;
  private double[] labels = {};
  private int rows;

  /** The indices of the current line. */
  private int[] indices = {};

  private int lowest = 1;
  private int highest = -1;

  private Libsvm(int lowestAllowed, Budget budget) {
    this.budget = budget;
    this.entries = new SparseEntries(budget);
    this.lowestAllowed = lowestAllowed;
  }

  /**
   * A sparse dataset.
   *
   * @param zeroBased whether indices count from 0; if null, whether any index is 0
   * @param dim the number of features; if null, as many as the highest index needs
   */
  public static Dataset read(
      DataFile file, @Nullable Boolean zeroBased, @Nullable Integer dim, Budget budget) {
    int lowestAllowed = Boolean.FALSE.equals(zeroBased) ? 1 : 0;
    Libsvm reader =
        Pieces.orWhole(
            file, budget, inPieces -> new Libsvm(lowestAllowed, budget).readFile(file, inPieces));
    double[] labels = Arrays.copyOf(reader.labels, reader.rows);
    int base = Boolean.TRUE.equals(zeroBased) ? 0 : reader.lowest;
    int needed = Math.max(0, reader.highest + 1 - base);
    int columns = dim == null ? needed : dim;
    if (labels.length == 0 || columns == 0) {
      throw file.refusal("there is no line with a label and index:value pairs");
    }
    if (columns < needed || columns > DataLimits.MAX_SIDE + 1) {
      throw file.refusal(
          "dim must be from " + needed + " to " + DataLimits.MAX_SIDE + ", not " + dim,
          "the file has " + needed + " features; a training set that lacks some needs `dim:` too");
    }
    reader.entries.shift(0, -base);
    return new Dataset(reader.entries.matrix(labels.length, columns, 0), labels).indexedFrom(base);
  }

  private Libsvm readFile(DataFile file, boolean inPieces) throws IOException {
    try (WordScanner words = new WordScanner(file, budget)) {
      if (!inPieces) {
        return readLines(words);
      }
      words.parseInPieces(
          piece -> new Libsvm(lowestAllowed, budget).readLines(piece), this::addAll);
      return this;
    }
  }

  private Libsvm readLines(WordScanner words) throws IOException {
    words.commentsStartWith('#');
    while (words.next()) {
      double label = words.number(0);
      if (Double.isNaN(label)) {
        throw words.refusal("a line starts with one number, its label, not " + words.quoted());
      }
      readPairs(words);
      addLabel(label);
    }
    return this;
  }

  private void addAll(Libsvm later) {
    later.entries.shift(rows, 0);
    entries.addAll(later.entries);
    for (int row = 0; row < later.rows; row++) {
      addLabel(later.labels[row]);
    }
    lowest = Math.min(lowest, later.lowest);
    highest = Math.max(highest, later.highest);
  }

  private void addLabel(double label) {
    if (rows == labels.length) {
      labels = Arrays.copyOf(labels, DataLimits.grown(rows, Double.BYTES, budget));
    }
    labels[rows++] = label;
  }

  private void readPairs(WordScanner words) throws IOException {
    int count = 0;
    int previous = -1;
    boolean rising = true;
    while (words.nextOnLine()) {
      int colon = words.indexOf(':');
      long index = words.wholeNumber(colon);
      if (index < 0 && words.text().startsWith("qid:")) {
        continue;
      }
      double value = words.number(colon + 1);
      if (index < 0 || Double.isNaN(value)) {
        throw words.refusal(
            "expected index:value, a whole number and a finite one, but found " + words.quoted());
      }
      if (index < lowestAllowed) {
        throw words.refusal("there is an index 0, although the indices are to count from 1");
      }
      if (index > DataLimits.MAX_SIDE) {
        throw words.refusal(
            "the index of " + words.quoted() + " is past the limit of " + DataLimits.MAX_SIDE);
      }
      rising &= index > previous;
      previous = (int) index;
      lowest = Math.min(lowest, previous);
      highest = Math.max(highest, previous);
      entries.add(rows, previous, value);
      if (count == indices.length) {
        indices = Arrays.copyOf(indices, DataLimits.grown(count, Integer.BYTES, budget));
      }
      indices[count++] = previous;
    }
    if (!rising) {
      refuseRepeats(words, count);
    }
  }

  private void refuseRepeats(WordScanner words, int count) {
    Arrays.sort(indices, 0, count);
    for (int at = 1; at < count; at++) {
      if (indices[at] == indices[at - 1]) {
        throw words.refusal("the index " + indices[at] + " is repeated");
      }
    }
  }
}
