package dev.mom.data;

import dev.mom.linalg.Numerals;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The distinct labels of a target or of a category, in sorted order. A label is a Boolean, a Double
 * or a String. Labels that read the same are the same, as one file may hold a 1 among numbers and
 * another among words.
 */
public final class Classes {
  private static final int MOST_SHOWN = 10;

  private static final Comparator<Object> WORDS_LAST =
      Comparator.<Object>comparingDouble(
              label -> label instanceof String ? Double.POSITIVE_INFINITY : number(label))
          .thenComparing(Classes::text);

  private final List<Object> labels;
  private final Map<String, Integer> places = new HashMap<>();

  /** Sorts labels, which may repeat. */
  Classes(Collection<?> given) {
    Map<String, Object> distinct = new HashMap<>();
    given.forEach(label -> distinct.putIfAbsent(key(label), label));
    labels = distinct.values().stream().sorted(WORDS_LAST).toList();
    labels.forEach(label -> places.put(key(label), places.size()));
  }

  public int size() {
    return labels.size();
  }

  public List<Object> labels() {
    return labels;
  }

  /** A label's place, or -1. */
  int placeOf(Object label) {
    return places.getOrDefault(key(label), -1);
  }

  /** A boolean as 0 or 1, or a number as itself. */
  static double number(Object label) {
    return label instanceof Boolean truth ? (truth ? 1 : 0) : (Double) label;
  }

  private static String key(Object label) {
    // Adding 0 turns -0 into 0.
    return label instanceof String word ? word : text(number(label) + 0.0);
  }

  static String text(Object label) {
    if (!(label instanceof Double number)) {
      return label.toString();
    }
    // Long identifiers may differ in their last digit alone.
    return Double.isFinite(number) && number == Math.rint(number)
        ? new BigDecimal(number).toPlainString()
        : Numerals.show(number);
  }

  /** The first labels, for a message. */
  @Override
  public String toString() {
    List<String> first = labels.stream().limit(MOST_SHOWN).map(Classes::text).toList();
    return String.join(", ", first) + (size() > MOST_SHOWN ? ", ..." : "");
  }
}
