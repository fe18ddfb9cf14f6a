package dev.mom.engine.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.Mom;
import dev.mom.MomException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatSpecTest {
  private final Mom mom = Mom.builder().build();

  private String format(String value, String spec) {
    return mom.eval("\"{" + value + ":" + spec + "}\"").asString();
  }

  /** The expected texts are those of Python's format(). */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.5          | '.2f' | '0.50'
          0.5          | '.0f' | '0'
          0.5          | '.1%' | '50.0%'
          0.5          | 'e' | '5.000000e-01'
          0.5          | 'g' | '0.5'
          0.5          | '8' | '     0.5'
          0.5          | '<6' | '0.5   '
          0.5          | '*^7' | '**0.5**'
          0.5          | '+.1e' | '+5.0e-01'
          2.5          | '.0f' | '2'
          0.125        | '.2f' | '0.12'
          2.675        | '.2f' | '2.67'
          -0.001       | '.2f' | '-0.00'
          -0.001       | 'g' | '-0.001'
          0.0          | '.2e' | '0.00e+00'
          0.0          | '.3f' | '0.000'
          0.0          | 'g' | '0'
          9.9999       | '.2e' | '1.00e+01'
          9.9999       | '.3g' | '10'
          1234567.891  | ',.2f' | '1,234,567.89'
          1234567.891  | 'g' | '1.23457e+06'
          1234567.891  | '.10g' | '1234567.891'
          1234567.891  | '.3' | '1.23e+06'
          1234567.891  | '_.0f' | '1_234_568'
          1234567.891  | '014,.1f' | '0,001,234,567.9'
          1.5e-07      | 'g' | '1.5e-07'
          1.5e-07      | '.3E' | '1.500E-07'
          1.5e-07      | '.9f' | '0.000000150'
          1e+100       | '.1e' | '1.0e+100'
          42           | 'd' | '42'
          42           | '05d' | '00042'
          42           | '+d' | '+42'
          42           | ' d' | ' 42'
          42           | '=+6d' | '+   42'
          -1234        | '08,d' | '-001,234'
          -1234        | '08.1f' | '-01234.0'
          inf          | '.2f' | 'inf'
          inf          | '>6.1e' | '   inf'
          "ab"         | '>4' | '  ab'
          "abc"        | '4.2' | 'ab  '
          """)
  void agreesWithPython(String value, String spec, String expected) {
    assertThat(format(value, spec)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1, 2.25] | .1f  | [1.0, 2.2]
          none      | 6.2f | '  none'
          "速度"     | >5   | ' 速度'
          """)
  void reachesIntoListsAndCountsCells(String value, String spec, String expected) {
    assertThat(format(value, spec)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "1, .f, not a format",
    "1, 2q, not a format",
    "1, .99999999999f, at most 2000",
    "1.5, d, whole number",
    "true, .2f, needs a number"
  })
  void refusesWhatDoesNotFit(String value, String spec, String cause) {
    assertThatThrownBy(() -> format(value, spec))
        .isInstanceOf(MomException.class)
        .hasMessageContaining(cause);
  }
}
