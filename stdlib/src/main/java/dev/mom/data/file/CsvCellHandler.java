package dev.mom.data.file;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.mom.data.DataLimits;
import dev.mom.work.Budget;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Feeds a file's cells from FastCSV to a subclass, without making a string of each. */
abstract class CsvCellHandler extends CsvCallbackHandler<Boolean> {
  private static final int CELLS_PER_POLL = 4096;

  /** The separator that stands for any run of spaces and tabs. */
  static final String BLANKS = " ";

  final DataFile file;
  final Budget budget;
  final String separator;
  private final boolean blanksSeparate;
  private final long firstLine;
  private long line;
  private long lastLine;
  private int cells;
  private int untilPoll;

  CsvCellHandler(DataFile file, String separator, long firstLine, Budget budget) {
    this.file = file;
    this.separator = separator;
    this.blanksSeparate = separator.equals(BLANKS);
    this.firstLine = firstLine;
    this.budget = budget;
  }

  /** Takes one cell of the current row. Its characters are valid only during the call. */
  abstract void cell(int column, char[] text, int start, int length, boolean quoted);

  /** Ends a row, which may be blank, and says whether to read on. */
  abstract boolean endRow(int cells);

  /** The line on which the current row starts. */
  final long line() {
    return line;
  }

  /** The line on which the last finished row starts, even if that row is blank. */
  final long lastLine() {
    return lastLine;
  }

  /**
   * Reads until the end, or until {@link #endRow} says to stop. False if a row's quotes are broken.
   *
   * @param mayQuote false where the file is known to have no quote, which allows a faster parser
   */
  final boolean read(Reader text, boolean mayQuote) {
    try (CsvReader<Boolean> stops =
        CsvReader.builder()
            .fieldSeparator(separator)
            .trimWhitespacesAroundQuotes(mayQuote && !blanksSeparate)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(this, blanksSeparate ? new TabsAsSpaces(text) : text)) {
      stops.stream().findFirst().ifPresent(stop -> {});
      return true;
    } catch (IOException e) {
      throw file.unreadable(e);
    } catch (UncheckedIOException e) {
      throw file.unreadable(Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      // FastCSV wraps whatever its handler throws.
      if (e.getCause() instanceof RuntimeException own) {
        throw own;
      }
      if (e.getCause() instanceof Error own) {
        throw own;
      }
      return false;
    }
  }

  /** Turns the tabs outside quoted cells into spaces, as FastCSV takes only one separator. */
  private static final class TabsAsSpaces extends FilterReader {
    private boolean quoted;
    private char previous;

    TabsAsSpaces(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] text, int start, int length) throws IOException {
      int count = super.read(text, start, length);
      for (int at = start; at < start + count; at++) {
        quoted ^= text[at] == '"' && (quoted || previous <= ' ' || previous == '"');
        previous = text[at] = text[at] == '\t' && !quoted ? ' ' : text[at];
      }
      return count;
    }
  }

  /** A cell's text without the spaces around it, no-break spaces included. */
  static String trim(char[] text, int start, int length) {
    int end = start + length;
    while (start < end && isSpace(text[start])) {
      start++;
    }
    while (start < end && isSpace(text[end - 1])) {
      end--;
    }
    return start == end ? "" : new String(text, start, end - start);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  @Override
  protected final void beginRecord(long startingLine) {
    line = startingLine;
    cells = 0;
    pollBudget();
  }

  @Override
  protected final void addField(char[] text, int start, int length, boolean quoted) {
    pollBudget();
    if (line < firstLine || (length == 0 && blanksSeparate && !quoted)) {
      return;
    }
    if (cells == DataLimits.MAX_COLUMNS) {
      throw file.refusal(line, "the row is past the limit of " + DataLimits.MAX_COLUMNS + " cells");
    }
    cell(cells++, text, start, length, quoted);
  }

  private void pollBudget() {
    if (--untilPoll < 0) {
      untilPoll = CELLS_PER_POLL;
      budget.poll();
    }
  }

  /** FastCSV reads on while this is null. */
  @Override
  protected final @Nullable Boolean buildRecord() {
    lastLine = line;
    return (line < firstLine || endRow(cells)) ? null : true;
  }

  @Override
  protected final RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected final int getFieldCount() {
    return cells;
  }

  @Override
  protected final void setComment(char[] text, int start, int length) {}

  @Override
  protected final void setEmpty() {}
}
