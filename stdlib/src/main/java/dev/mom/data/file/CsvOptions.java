package dev.mom.data.file;

import dev.mom.work.Refusal;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a CSV file. What is null is found from the file's first rows.
 *
 * @param separator the text between cells; a space stands for any run of spaces and tabs
 * @param decimal the decimal mark, a point or a comma
 * @param header whether the first row names the columns
 * @param skip how many lines come before the table
 * @param totals whether the last row holds totals, and is left out
 */
public record CsvOptions(
    String encoding,
    @Nullable String separator,
    @Nullable String decimal,
    @Nullable Boolean header,
    @Nullable Integer skip,
    @Nullable Boolean totals) {
  public static final CsvOptions DEFAULT = new CsvOptions("UTF-8", null, null, null, null, null);

  public CsvOptions {
    if (separator != null && !separator.matches("[^\"\r\n]{1,8}")) {
      throw Refusal.ofArgument(
          "separator", "the separator must be 1 to 8 characters, with no quote or line end");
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
