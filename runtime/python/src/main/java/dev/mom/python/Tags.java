package dev.mom.python;

/**
 * The form of requests and replies, which {@code _tags.py} shares. Both are sequences of tokens,
 * and a token is a tag and a double in the machine's byte order. A text's UTF-8 or a vector's
 * entries follow the token that gives their length, and the parts of a list the token that counts
 * them.
 *
 * <p>A request is the handles that Python has dropped, an operation with a text, and its operands.
 * A reply is one value.
 */
final class Tags {
  static final int TOKEN_BYTES = 1 + Double.BYTES;

  static final byte NUMBER = 'd';
  static final byte INTEGER = 'i';
  static final byte BOOLEAN = 'b';
  static final byte NONE = 'n';
  static final byte TEXT = 's';
  static final byte VECTOR = 'v';

  /** A vector whose entries are not in the message. A handle on them follows. */
  static final byte LONG_VECTOR = 'w';

  /** The number of rows. A number of columns and a vector of all entries follow. */
  static final byte MATRIX = 'm';

  /** The number of columns. Vectors of row starts, column indices and entries follow. */
  static final byte SPARSE_MATRIX = 'p';

  static final byte LIST = 'l';
  static final byte RECORD = 'r';

  /** The number of columns. They follow, and then a list of the categorical ones' names. */
  static final byte COLUMNS = 'c';

  /** The name of the value that follows, in a record, in columns or among operands. */
  static final byte LABEL = ':';

  /** A list or record that is left for a later request. A handle on it follows. */
  static final byte DEFERRED = '.';

  /** In place of a result. A list follows, as {@link Operations#described} gives it. */
  static final byte FAULT = '!';

  // Handles, by the class that Python gives them. The number is the key in Handles.
  static final byte PLAIN = '0';
  static final byte RESULT = '1';
  static final byte PROBLEM = '2';
  static final byte TUNING = '3';
  static final byte NOISE = '4';
  static final byte FUNCTION = '5';
  static final byte TABLE = '6';

  private Tags() {}

  static boolean isHandle(byte tag) {
    return tag >= PLAIN && tag <= TABLE;
  }
}
