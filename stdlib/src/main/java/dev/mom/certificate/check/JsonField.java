package dev.mom.certificate.check;

import dev.mom.certificate.exact.Rational;
import dev.mom.work.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value of a certificate file, with its path for error messages. Each getter refuses a value
 * of another type.
 */
public record JsonField(String path, @Nullable Object value) {
  private static final Pattern FRACTION = Pattern.compile("(-?[0-9]+)/([1-9][0-9]*)");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  /** No list of a proof within the limits is longer. */
  private static final int LONGEST_LIST = 128;

  /** A rate's exact coefficients stay far below this on each side of a fraction. */
  private static final int MOST_DIGITS = 1500;

  private static final int LONGEST_TEXT = 80;

  /** Text from a file, made short and safe to print. */
  static String printable(String text) {
    String head = text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    return UNPRINTABLE.matcher(head).replaceAll("?");
  }

  public Refusal mustBe(String kind) {
    return new Refusal((path.isEmpty() ? "a certificate" : "`" + path + "`") + " must be " + kind);
  }

  public boolean isNull() {
    return value == null;
  }

  private Map<?, ?> fields() {
    if (value instanceof Map<?, ?> fields) {
      return fields;
    }
    throw mustBe("an object");
  }

  /** Refuses other keys than these, as nothing would check what they say. */
  public JsonField only(String... keys) {
    for (Object key : fields().keySet()) {
      if (!List.of(keys).contains(key)) {
        throw new Refusal("`" + below(printable(key.toString())) + "` is not part of the format");
      }
    }
    return this;
  }

  public boolean has(String key) {
    return fields().containsKey(key);
  }

  public JsonField get(String key) {
    if (!has(key)) {
      throw new Refusal("`" + below(key) + "` is missing");
    }
    return new JsonField(below(key), fields().get(key));
  }

  private String below(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  public List<JsonField> items() {
    return itemsUpTo(LONGEST_LIST);
  }

  public List<JsonField> itemsUpTo(int most) {
    if (!(value instanceof List<?> list) || list.size() > most) {
      throw mustBe("a list of at most " + most + " items");
    }
    List<JsonField> items = new ArrayList<>();
    for (Object item : list) {
      items.add(new JsonField(path + "[" + items.size() + "]", item));
    }
    return items;
  }

  public List<JsonField> items(int count) {
    List<JsonField> items = items();
    if (items.size() != count) {
      throw mustBe("a list of length " + count);
    }
    return items;
  }

  public double number() {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw mustBe("a finite number");
  }

  public int integer() {
    if (number() != (int) number()) {
      throw mustBe("a small whole number");
    }
    return (int) number();
  }

  double[] numbers() {
    return items().stream().mapToDouble(JsonField::number).toArray();
  }

  double[][] matrix() {
    return items().stream().map(JsonField::numbers).toArray(double[][]::new);
  }

  public Rational exact() {
    return exact(MOST_DIGITS);
  }

  public Rational exact(int digits) {
    if (!(value instanceof String text)) {
      return Rational.of(number());
    }
    Matcher parts = FRACTION.matcher(text);
    if (!parts.matches()
        || parts.group(1).replace("-", "").length() > digits
        || parts.group(2).length() > digits) {
      throw mustBe(
          "a number, or a fraction such as \"-1/3\" of at most " + digits + " digits a side");
    }
    return Rational.of(new BigInteger(parts.group(1)), new BigInteger(parts.group(2)));
  }

  public boolean truth() {
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw mustBe("true or false");
  }

  public String text() {
    if (value instanceof String text) {
      return printable(text);
    }
    throw mustBe("a string");
  }
}
