package dev.mom.engine.message;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelled one was meant to be. */
public final class Suggestions {
  /** A slip changes at most a third of a word's letters, and at most this many. */
  private static final int MOST_EDITS = 3;

  /** Comparing two words takes time that grows with the square of their length. */
  private static final int LONGEST_COMPARED = 100;

  private Suggestions() {}

  public static String didYouMean(String name) {
    return "did you mean `" + name + "`?";
  }

  /** An error's hints: a guess at the word that was meant, if there is one, and then the others. */
  public static String[] hints(String word, Collection<String> candidates, String... others) {
    String near = nearest(word, candidates);
    return near == null
        ? others
        : Stream.concat(Stream.of(didYouMean(near)), Stream.of(others)).toArray(String[]::new);
  }

  /** The candidate that a word is most likely a slip for, or null if none is close. */
  public static @Nullable String nearest(String word, Collection<String> candidates) {
    String lower = word.toLowerCase(Locale.ROOT);
    String best = null;
    int least = Math.min(word.length() / 3, MOST_EDITS) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) < least
          && candidate.length() < LONGEST_COMPARED) {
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
