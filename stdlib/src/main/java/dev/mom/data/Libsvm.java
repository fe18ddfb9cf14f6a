package dev.mom.data;

import dev.mom.work.Budget;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the format of LIBSVM and SVMlight: on each line a label, then index:value pairs. */
public final class Libsvm {
  private final Words words;
  private final SparseEntries entries;
  private final int lowestAllowed;
  private int lowest = 1;
  private int highest = -1;

  private Libsvm(Words words, int lowestAllowed, Budget budget) {
    this.words = words;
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
    try (Words words = new Words(file, budget)) {
      Libsvm reader = new Libsvm(words, Boolean.FALSE.equals(zeroBased) ? 1 : 0, budget);
      double[] labels = reader.readLines(budget);
      int base = Boolean.TRUE.equals(zeroBased) ? 0 : reader.lowest;
      int needed = Math.max(0, reader.highest + 1 - base);
      int columns = dim == null ? needed : dim;
      if (labels.length == 0 || columns == 0) {
        throw file.refusal("there is no line with a label and index:value pairs");
      }
      if (columns < needed || columns > Sizes.MAX_SIDE + 1) {
        throw file.refusal("dim must be from " + needed + " to " + Sizes.MAX_SIDE + ", not " + dim);
      }
      reader.entries.shiftColumns(-base);
      return new Dataset(reader.entries.matrix(labels.length, columns), labels);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private double[] readLines(Budget budget) throws IOException {
    words.commentsStartWith('#');
    double[] labels = {};
    int rows = 0;
    while (words.next()) {
      if (rows == labels.length) {
        labels = Arrays.copyOf(labels, Sizes.grown(rows, Double.BYTES, budget));
      }
      labels[rows] = words.number(0);
      if (Double.isNaN(labels[rows])) {
        throw words.refusal("a line starts with one number, its label, not " + words.quoted());
      }
      readPairs(rows++);
    }
    return Arrays.copyOf(labels, rows);
  }

  private void readPairs(int row) throws IOException {
    int first = entries.size();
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
        throw words.refusal("there is an index 0, although zero_based is false");
      }
      if (index > Sizes.MAX_SIDE) {
        throw words.refusal(
            "the index of " + words.quoted() + " is past the limit of " + Sizes.MAX_SIDE);
      }
      rising &= index > previous;
      previous = (int) index;
      lowest = Math.min(lowest, previous);
      highest = Math.max(highest, previous);
      entries.add(row, previous, value);
    }
    int repeated = rising ? -1 : entries.repeatedColumn(first);
    if (repeated >= 0) {
      throw words.refusal("the index " + repeated + " is repeated");
    }
  }
}
