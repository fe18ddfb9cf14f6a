package dev.mom.engine.message;

import dev.mom.linalg.Numerals;
import java.util.List;

/** Pieces of messages. */
public final class Wording {
  private Wording() {}

  /** As in "a, b and c". */
  public static String and(List<String> words) {
    int last = words.size() - 1;
    return last < 1
        ? String.join("", words)
        : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
  }

  /** As in "1 row" or "3 rows". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** How a message names one of the library's private methods: {@code _item} as {@code item}. */
  public static String withoutUnderscore(String name) {
    return name.startsWith("_") ? name.substring(1) : name;
  }

  /** A number in full if it is whole, and otherwise to six digits. */
  public static String number(double x) {
    return Numerals.brief(x);
  }
}
