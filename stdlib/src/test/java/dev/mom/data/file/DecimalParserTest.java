package dev.mom.data.file;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalParserTest {
  @Property(seed = "1", tries = 3000)
  void decimalsHaveTheNearestDouble(
      @ForAll @NumericChars @StringLength(min = 1, max = 19) String digits,
      @ForAll @IntRange(max = 20) int point,
      @ForAll boolean negative) {
    StringBuilder text = new StringBuilder(digits);
    if (point <= digits.length()) {
      text.insert(point, '.');
    }
    String number = (negative ? "-" : "") + text;
    assertThat(Double.valueOf(DecimalParser.parse(number))).isEqualTo(Double.valueOf(number));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".", "-.", "--1", "1-", "1.2.3", "1e"})
  void signsAndPointsAloneAreNoNumber(String text) {
    assertThat(DecimalParser.parse(text)).isNaN();
  }
}
