package dev.mom.report.chart;

import dev.mom.figure.Axis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Round numbers along a scale, and their labels. */
final class Ticks {
  record Tick(double share, String label) {}

  private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  private static final List<String> QUARTERS = List.of("0", "π/4", "π/2", "3π/4", "π");

  private Ticks() {}

  /** About so many ticks, or one for each category. */
  static List<Tick> of(Scale scale, int wanted) {
    return candidates(scale, wanted).stream()
        .filter(tick -> tick.share() > -1e-9 && tick.share() < 1 + 1e-9)
        .toList();
  }

  private static List<Tick> candidates(Scale scale, int wanted) {
    List<String> names = scale.axis.categories();
    if (!names.isEmpty()) {
      return named(scale, Label.distinct(names), 1);
    } else if (scale.axis.scale() == Axis.Scale.RADIANS && scale.radius() > 1 && scale.high < 4) {
      return named(scale, QUARTERS, Math.PI / 4);
    } else if (!scale.isLog()) {
      return even(scale, scale.low, scale.high, wanted);
    } else if (scale.radius() < 0.45) {
      double high = Math.min(StrictMath.pow(10, scale.high), Double.MAX_VALUE);
      return even(scale, StrictMath.pow(10, scale.low), high, wanted);
    }
    return decades(scale, wanted);
  }

  private static List<Tick> named(Scale scale, List<String> names, double step) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Tick(scale.share(i * step), names.get(i)))
        .toList();
  }

  private static List<Tick> even(Scale scale, double low, double high, int wanted) {
    double rough = StrictMath.log10(Math.max(high / wanted - low / wanted, Double.MIN_NORMAL));
    int exponent = (int) Math.floor(rough);
    double digits = StrictMath.pow(10, rough - exponent);
    BigDecimal step =
        BigDecimal.valueOf(digits < 1.5 ? 1 : digits < 3.2 ? 2 : digits < 7.1 ? 5 : 10, -exponent)
            .stripTrailingZeros();
    double size = Math.max(Math.abs(low), Math.abs(high));
    boolean plain = isPlain(size);
    List<Tick> ticks = new ArrayList<>();
    BigDecimal at = new BigDecimal(low).divide(step, 0, RoundingMode.FLOOR).multiply(step);
    for (; at.doubleValue() <= high; at = at.add(step)) {
      ticks.add(new Tick(scale.share(at.doubleValue()), label(at, plain)));
    }
    return ticks;
  }

  private static List<Tick> decades(Scale scale, int wanted) {
    double decades = 2 * scale.radius();
    int stride =
        IntStream.of(1, 2, 3, 4, 5, 10, 20, 50, 100)
            .filter(s -> decades / s <= wanted + 1)
            .findFirst()
            .orElse(200);
    int[] digits = decades < 2.4 ? new int[] {1, 2, 5} : new int[] {1};
    boolean plain = scale.low > -4 && scale.high < 5;
    List<Tick> ticks = new ArrayList<>();
    for (int power = stride * (int) Math.floor(scale.low / stride);
        power <= scale.high;
        power += stride) {
      for (int digit : digits) {
        double share = scale.shareOfLevel(power + StrictMath.log10(digit));
        ticks.add(new Tick(share, label(BigDecimal.valueOf(digit, -power), plain)));
      }
    }
    return ticks;
  }

  /** A coordinate to four digits. */
  static String brief(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "∞" : "−∞";
    }
    BigDecimal rounded = new BigDecimal(value, new MathContext(4)).stripTrailingZeros();
    return label(rounded, isPlain(Math.abs(value)));
  }

  /** Whether numbers of this size read well without a power of ten. */
  private static boolean isPlain(double size) {
    return size >= 1e-3 && size < 1e7;
  }

  private static String label(BigDecimal number, boolean plain) {
    if (number.signum() == 0) {
      return "0";
    }
    int exponent = number.precision() - number.scale() - 1;
    if (plain || exponent == 0) {
      return number.toPlainString().replace('-', '−');
    }
    String digits = number.scaleByPowerOfTen(-exponent).stripTrailingZeros().toPlainString();
    StringBuilder label =
        new StringBuilder(digits.equals("1") ? "10" : digits.replace('-', '−') + "×10");
    Integer.toString(exponent)
        .chars()
        .forEach(c -> label.append(c == '-' ? '⁻' : SUPERSCRIPTS.charAt(c - '0')));
    return label.toString();
  }
}
