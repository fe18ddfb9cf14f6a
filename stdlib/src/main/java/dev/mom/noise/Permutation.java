package dev.mom.noise;

import java.util.SplittableRandom;

/**
 * Random orders of the numbers below a size, each fixed by a key. Any stretch of an order can be
 * computed alone, so a large order is never stored. One thread at a time may use an instance.
 *
 * <p>A small order is shuffled whole, by Fisher and Yates's method. A large one is a Feistel
 * network on a grid of a few more cells than the size, and a result past the size goes through the
 * network again (Black and Rogaway, 2002).
 */
final class Permutation {
  /** The largest order that is shuffled whole. A Feistel network on a small grid is uneven. */
  static final int MOST_SHUFFLED_WHOLE = 1024;

  /**
   * Each round moves both coordinates. Two cells keep their offset through r rounds with a chance
   * of about size^(-r/2), which four rounds put far below a true shuffle's 1 / size.
   */
  private static final int ROUNDS = 4;

  /** Does well in the spectral test of congruential generators (Steele and Vigna, 2022). */
  private static final long MULTIPLIER = 0xd1342543de82ef95L;

  private final int size;

  /** The grid has 2^lowBits by {@link #highs} cells, and neither side exceeds 2^16. */
  private final int lowBits;

  private final int highs;
  private final int[] roundKeys = new int[2 * ROUNDS];
  private final int[] lows;

  /** Takes the length of the longest stretch that will be asked for. */
  Permutation(int size, int longest) {
    this.size = size;
    lowBits = (Integer.SIZE - Integer.numberOfLeadingZeros(size)) / 2;
    highs = ((size - 1) >> lowBits) + 1;
    lows = new int[size <= MOST_SHUFFLED_WHOLE ? 0 : longest];
  }

  /**
   * Writes {@code count} entries of a key's order, from position {@code from} on. A small order
   * must be asked for whole.
   */
  void write(long key, int from, int count, int[] entries) {
    SplittableRandom random = new SplittableRandom(key);
    if (size <= MOST_SHUFFLED_WHOLE) {
      shuffle(random.nextLong(), entries);
      return;
    }
    for (int i = 0; i < roundKeys.length; i++) {
      roundKeys[i] = (int) random.nextLong();
    }
    for (int i = 0; i < count; i++) {
      entries[i] = from + i;
    }
    encipher(entries, count);
    for (int i = 0; i < count; i++) {
      while (Integer.compareUnsigned(entries[i], size) >= 0) {
        entries[i] = encipher(entries[i]);
      }
    }
  }

  /** Each place comes from the high half of a linear congruential generator's state. */
  private void shuffle(long seed, int[] entries) {
    long state = seed;
    for (int i = 0; i < size; i++) {
      state = state * MULTIPLIER + 1;
      // The bias of this scaling is below size / 2^32.
      int place = (int) (((state >>> Integer.SIZE) * (i + 1)) >>> Integer.SIZE);
      entries[i] = entries[place];
      entries[place] = i;
    }
  }

  private int encipher(int cell) {
    int low = cell & ((1 << lowBits) - 1);
    int high = cell >>> lowBits;
    for (int round = 0; round < ROUNDS; round++) {
      high = movedHigh(high, low, roundKeys[2 * round], highs);
      low = movedLow(low, high, roundKeys[2 * round + 1], lowBits);
    }
    return (high << lowBits) | low;
  }

  /** The same for many cells, in loops that are small enough for the JIT to vectorize. */
  private void encipher(int[] cells, int count) {
    int[] low = lows;
    int bits = lowBits;
    int side = highs;
    for (int i = 0; i < count; i++) {
      low[i] = cells[i] & ((1 << bits) - 1);
      cells[i] >>>= bits;
    }
    for (int round = 0; round < ROUNDS; round++) {
      int highKey = roundKeys[2 * round];
      for (int i = 0; i < count; i++) {
        cells[i] = movedHigh(cells[i], low[i], highKey, side);
      }
      int lowKey = roundKeys[2 * round + 1];
      for (int i = 0; i < count; i++) {
        low[i] = movedLow(low[i], cells[i], lowKey, bits);
      }
    }
    for (int i = 0; i < count; i++) {
      cells[i] = (cells[i] << bits) | low[i];
    }
  }

  /** Subtracts a hash of the other coordinate, modulo the side. */
  private static int movedHigh(int high, int low, int key, int side) {
    int moved = high - (((hash(low, key) >>> 16) * side) >>> 16);
    return moved + ((moved >> 31) & side);
  }

  private static int movedLow(int low, int high, int key, int bits) {
    return low ^ (hash(high, key) >>> (Integer.SIZE - bits));
  }

  /** The middle of MurmurHash3's finalizer, whose high bits are well mixed. */
  private static int hash(int coordinate, int key) {
    int mixed = (coordinate ^ key) * 0x85ebca6b;
    return (mixed ^ (mixed >>> 13)) * 0xc2b2ae35;
  }
}
