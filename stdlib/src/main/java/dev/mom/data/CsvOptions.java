package dev.mom.data;

import dev.mom.work.Refusal;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a CSV file. What is null is found from the file's first rows.
 *
 * @param separator one character; a space stands for any run of spaces
 * @param decimal the decimal mark, a point or a comma
 * @param header whether the first row names the columns
 * @param skip how many lines come before the table
 */
public record CsvOptions(
    String encoding,
    @Nullable String separator,
    @Nullable String decimal,
    @Nullable Boolean header,
    @Nullable Integer skip) {
  public static final CsvOptions DEFAULT = new CsvOptions("UTF-8", null, null, null, null);

  public CsvOptions {
    if (separator != null && (separator.length() != 1 || "\"\r\n".contains(separator))) {
      throw Refusal.ofArgument(
          "separator", "the separator must be one character, and not a quote or a line end");
    }
    if (decimal != null && !decimal.equals(".") && !decimal.equals(",")) {
      throw Refusal.ofArgument("decimal", "the decimal mark must be \".\" or \",\"");
    }
  }

  Charset charset() {
    try {
      return Charset.forName(encoding.equalsIgnoreCase("latin-1") ? "latin1" : encoding);
    } catch (IllegalArgumentException e) {
      throw Refusal.ofArgument(
          "encoding",
          "there is no encoding called " + DataFile.quote(encoding),
          "common ones are \"UTF-8\", \"UTF-16\" and \"windows-1252\"");
    }
  }
}
