package dev.mom.engine.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Pieces of messages. */
public final class Words {
  private Words() {}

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

  /** A number in full if it is whole, and otherwise to six digits. */
  public static String number(double x) {
    if (!Double.isFinite(x)) {
      return Double.isNaN(x) ? "nan" : x > 0 ? "inf" : "-inf";
    }
    if (x == Math.rint(x) && Math.abs(x) < 1e15) {
      return Long.toString((long) x);
    }
    double size = Math.abs(x);
    BigDecimal rounded = new BigDecimal(x, new MathContext(digitsFor(size))).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < 9
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** More than six where a whole part needs them, or a rate would otherwise look like 1. */
  private static int digitsFor(double size) {
    double fromOne = Math.abs(size - 1);
    if (fromOne < 1e-4 && fromOne > 1e-13) {
      return 2 - (int) Math.floor(StrictMath.log10(fromOne));
    }
    return size >= 1e6 && size < 1e9 ? 1 + (int) StrictMath.log10(size) : 6;
  }

  public static String didYouMean(String name) {
    return "did you mean `" + name + "`?";
  }

  /** The candidate that a word is most likely a slip for, or null if none is close. */
  public static @Nullable String nearest(String word, Collection<String> candidates) {
    String lower = word.toLowerCase(Locale.ROOT);
    String best = null;
    int least = Math.min(word.length() / 3, 3) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) < least && candidate.length() < 100) {
        int distance = edits(lower, candidate.toLowerCase(Locale.ROOT));
        if (distance < least) {
          best = candidate;
          least = distance;
        }
      }
    }
    return best;
  }

  /** How many insertions, deletions, changes and swaps of neighbours turn one into the other. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
