package dev.mom.engine.storage;

import dev.mom.engine.value.Recipe;

/**
 * The form of stored values. Every later release must open every earlier version, so a tag never
 * changes its meaning, and anything new needs a higher {@link #VERSION}.
 *
 * <p>The bytes are {@link #MAGIC}, the version, one value, and the CRC-32C of all that. Integers
 * take four bytes, and all numbers are little-endian. The bytes come in blocks, which part anywhere
 * but within a number.
 *
 * <p>A value starts with one of the tags here, or with the tag of a {@link Recipe.Form}. After the
 * latter come the number of parts, the parts, the number of notes, and each note's name and value.
 * A function's second part is only a list of names. Their values follow its notes, so that they can
 * refer back to it.
 */
final class Format {
  static final int VERSION = 1;

  /** "Mom" and a zero byte. */
  static final int MAGIC = 0x006d6f4d;

  static final byte NONE = 'n';
  static final byte TRUE = 't';
  static final byte FALSE = 'f';
  static final byte NUMBER = 'd';

  /** A number of bytes follows, and then UTF-8. */
  static final byte TEXT = 's';

  /** A length follows, and then the doubles. */
  static final byte VECTOR = 'v';

  /** A length follows, and then the integers. */
  static final byte INDICES = 'i';

  /** A place follows, in the list of code that the host stores. */
  static final byte HOST_CODE = 'h';

  /** A place follows, among the vectors and recipes that have been completed so far. */
  static final byte EARLIER = '@';

  /** The note on a record whose whole numbers are written with a decimal point. */
  static final String REALS = "reals";

  private Format() {}
}
