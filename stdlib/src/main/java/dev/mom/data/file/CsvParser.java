package dev.mom.data.file;

import dev.mom.data.DataLimits;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reads a table from a CSV file, in the dialect that its first rows show. */
public final class CsvParser extends CsvCellHandler {
  /** About what a string costs beyond its characters, with the reference to it. */
  private static final int STRING_BYTES = 64;

  /** Strings are charged to the budget in batches of this size, as a charge for each is slow. */
  private static final int CHARGE_BYTES = 1 << 20;

  private final CsvOptions options;
  private final CsvHeader header;
  private final CsvColumn[] columns;
  private final int numberColumns;
  private final int fewestCells;
  private double[] numbers = {};
  private long[] lines = {};
  private final char[] scratch = new char[64];

  /** The current row's cells that are not plain numbers, kept until it proves not to be blank. */
  private final List<TextCell> textCells = new ArrayList<>();

  private boolean blank = true;
  private int rows;
  private long unreservedBytes;

  /** The number of lines in the pieces that have been added so far. */
  private long linesAdded;

  private record TextCell(CsvColumn column, String text) {}

  public static CsvTable read(DataFile file, CsvOptions options, Budget budget) {
    CsvSample sample = CsvSample.of(file, options, budget);
    if (sample.rows.isEmpty()) {
      throw sample.wellQuoted ? file.refusal("there are no rows") : brokenQuotes(sample);
    }
    CsvHeader header = CsvHeader.find(sample, options);
    TextSize size =
        file.isSlowToRead() ? TextSize.UNKNOWN : TextSize.of(file, options.charset(), budget);
    CsvParser reader = new CsvParser(file, options, sample.separator, header, budget);
    reader.makeRoom(Math.min(size.lines(), size.characters() / reader.fewestCells));
    return Pieces.orWhole(file, budget, inPieces -> reader.readFile(size, inPieces)).table();
  }

  private static Refusal brokenQuotes(CsvCellHandler rows) {
    return rows.file.refusal(
        rows.line(),
        "a quoted cell does not end at a separator, or a cell is over 16 million characters long",
        "a quote inside a quoted cell is written twice");
  }

  private CsvParser(
      DataFile file, CsvOptions options, String separator, CsvHeader header, Budget budget) {
    super(file, separator, header.firstLine(), budget);
    this.options = options;
    this.header = header;
    header.names().forEach(name -> requireText(name, header.firstLine() - 1));
    columns = CsvColumn.fromSample(header, separator, options.decimal());
    numberColumns = (int) Arrays.stream(columns).filter(column -> !column.isText()).count();
    int needed = columns.length;
    while (needed > 1 && isPadding(needed - 1)) {
      needed--;
    }
    fewestCells = needed;
  }

  /** A reader of a piece of the file, whose lines count from 1. */
  private CsvParser(CsvParser whole, long firstLine) {
    super(whole.file, whole.separator, firstLine, whole.budget);
    options = whole.options;
    header = whole.header;
    columns = Arrays.stream(whole.columns).map(CsvColumn::emptyCopy).toArray(CsvColumn[]::new);
    numberColumns = whole.numberColumns;
    fewestCells = whole.fewestCells;
  }

  /**
   * Counting first lets the numbers go straight into one array, which grows only for a file that is
   * too slow to read twice. It has one row more for a last line without an end, and one for the row
   * being read.
   */
  private void makeRoom(long mostRows) {
    long capacity = Math.min(DataLimits.MAX_ENTRIES, mostRows + 2);
    if (capacity > lines.length) {
      double[] larger = DataLimits.allocate(capacity, numberColumns, budget);
      System.arraycopy(numbers, 0, larger, 0, numbers.length);
      numbers = larger;
      budget.reserve(capacity * Long.BYTES);
      lines = Arrays.copyOf(lines, (int) capacity);
    }
  }

  private CsvParser readFile(TextSize size, boolean inPieces) throws IOException {
    rows = 0;
    Arrays.setAll(columns, position -> columns[position].emptyCopy());
    try (Reader text = file.open(options.charset())) {
      // Only without quotes does every line end a row.
      if (inPieces && !size.hasQuotes()) {
        Queue<CsvParser> idle = new ConcurrentLinkedQueue<>();
        Pieces.parse(text, budget, piece -> readPiece(piece, size, idle));
      } else if (!read(text, size.hasQuotes())) {
        throw brokenQuotes(this);
      }
    }
    return this;
  }

  /** The readers of earlier pieces wait in {@code idle}, so that their arrays are used again. */
  private Runnable readPiece(Pieces.Piece piece, TextSize size, Queue<CsvParser> idle) {
    CsvParser part = new CsvParser(this, piece.index() == 0 ? header.firstLine() : 0);
    CsvParser used = idle.poll();
    if (used != null) {
      part.numbers = used.numbers;
      part.lines = used.lines;
    }
    part.makeRoom(Math.min(size.lines(), Pieces.LONGEST / fewestCells));
    if (!part.read(piece.text(), false)) {
      throw brokenQuotes(part);
    }
    return () -> {
      addAll(part);
      idle.add(part);
    };
  }

  private void addAll(CsvParser later) {
    if (linesAdded == 0 && later.lastLine() < header.firstLine()) {
      throw file.refusal("the table starts after the first piece");
    }
    requireRoom(rows + (long) later.rows);
    budget.reserve(later.unreservedBytes);
    for (int position = 0; position < columns.length; position++) {
      columns[position].addAll(later.columns[position], rows);
    }
    System.arraycopy(later.numbers, 0, numbers, rows * numberColumns, later.rows * numberColumns);
    for (int row = 0; row < later.rows; row++) {
      lines[rows++] = linesAdded + later.lines[row];
    }
    linesAdded += later.lastLine();
  }

  private void requireRoom(long rows) {
    if (rows >= lines.length && file.isSlowToRead()) {
      long most = DataLimits.MAX_ENTRIES / Math.max(1, numberColumns) - 2L;
      makeRoom(Math.max(rows, Math.min(most, rows + rows / 2)));
    }
    if (rows >= lines.length) {
      throw file.refusal("the file grew while it was read, or is past the limit on rows");
    }
  }

  /** Whether a column may exist only because the first row ends in a separator. */
  private boolean isPadding(int column) {
    return columns[column].name.isEmpty()
        && (header.present() || header.body().get(0).cell(column).isEmpty());
  }

  @Override
  void cell(int position, char[] text, int start, int length, boolean quoted) {
    if (position >= columns.length) {
      if (!trim(text, start, length).isEmpty()) {
        throw ragged("more");
      }
      return;
    }
    CsvColumn column = columns[position];
    double value =
        column.plain ? column.notation.readPlain(text, start, length, scratch) : Double.NaN;
    if (Double.isNaN(value)) {
      String cell = trim(text, start, length);
      value = column.isText() || cell.isEmpty() ? Double.NaN : column.notation.read(cell);
      if (Double.isNaN(value)) {
        textCells.add(new TextCell(column, cell));
        blank &= cell.isEmpty();
        return;
      }
      column.plain &= Double.isInfinite(value);
      if (Double.isInfinite(value) && column.infiniteRow < 0) {
        column.infiniteRow = rows;
      }
    }
    numbers[rows * numberColumns + column.slot] = value;
    column.used = true;
    blank = false;
  }

  @Override
  boolean endRow(int cells) {
    if (!blank) {
      for (int position = cells; position < columns.length; position++) {
        textCells.add(new TextCell(columns[position], ""));
      }
      for (TextCell cell : textCells) {
        keep(cell.column(), cell.text());
      }
      if (cells < fewestCells) {
        throw ragged("fewer");
      }
      lines[rows++] = line();
      requireRoom(rows);
    }
    textCells.clear();
    blank = true;
    return true;
  }

  private void keep(CsvColumn column, String cell) {
    requireText(cell, line());
    column.used |= !cell.isEmpty();
    if (column.faultRow < 0 && !(column.isText() && Notation.isNumber(cell))) {
      column.faultRow = rows;
      column.faultCell = cell;
    }
    if (column.isText()) {
      column.texts.add(cell);
    } else {
      numbers[rows * numberColumns + column.slot] = Double.NaN;
      if (Notation.isMissing(cell)) {
        return;
      }
      column.nonNumbers.put(rows, cell);
    }
    unreservedBytes += STRING_BYTES + cell.length();
    if (unreservedBytes > CHARGE_BYTES) {
      budget.reserve(unreservedBytes);
      unreservedBytes = 0;
    }
  }

  private void requireText(String cell, long line) {
    if (cell.indexOf(DataFile.UNDECODABLE) >= 0 || cell.indexOf(0) >= 0) {
      throw file.refusal(
          line,
          "this is not " + options.charset().name() + " text",
          "name the file's encoding, as in `encoding: \"windows-1252\"`");
    }
  }

  private Refusal ragged(String comparison) {
    long first = header.firstLine() - (header.present() ? 1 : 0);
    return file.refusal(
        line(),
        "the row has " + comparison + " cells than the " + columns.length + " of line " + first,
        "`separator:` names the text between cells, and `skip:` the lines above the table");
  }

  private CsvTable table() {
    CsvTable whole = table(rows);
    boolean totals =
        options.totals() == null ? TotalRow.ends(whole, this::lastRow) : options.totals();
    return totals && rows > 0 ? table(rows - 1) : whole;
  }

  private CsvTable table(int rows) {
    List<CsvColumn> kept =
        Arrays.stream(columns).filter(column -> column.used || !column.name.isEmpty()).toList();
    return new CsvTable(file, kept, new NumberBlock(rows, numberColumns, numbers), lines);
  }

  /** Reads the last row again, as text. */
  private CsvSample.Row lastRow() {
    TextHead head = new TextHead(file, options.charset());
    return new CsvSample(head, separator, lines[rows - 1], budget).rows.get(0);
  }
}
