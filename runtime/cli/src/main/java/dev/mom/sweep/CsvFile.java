package dev.mom.sweep;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.mom.writing.WholeFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the CSV file in step with the journal, in grid order. Rows are appended while they come in
 * order. A new column or a late row means rewriting the whole file, and pauses keep that to a tenth
 * of the sweep's time.
 */
final class CsvFile implements AutoCloseable {
  private static final long LEAST_PAUSE_NANOS = 500_000_000;
  private static final int PAUSE_FACTOR = 10;
  private static final int BUFFER_BYTES = 1 << 16;

  /** As many rows as can be written in the moment that Ctrl-C leaves. */
  private static final int MOST_ROWS_AFTER_CTRL_C = 5000;

  private final Path path;
  private final Journal journal;
  private final Grid grid;

  private CsvLayout layout;
  private OutputStream out = OutputStream.nullOutputStream();

  /** The file's size as this sweep left it, or -1 if it has not been made. */
  private long size;

  /** The combination after the last one in the file. */
  private int cursor;

  private int rowsWritten;
  private boolean outdated = true;
  private long pause = LEAST_PAUSE_NANOS;

  /** When the file was last replaced, or took a row. */
  private long replaced = System.nanoTime() - LEAST_PAUSE_NANOS;

  private long advanced = replaced;

  CsvFile(Path path, Journal journal, Grid grid) throws IOException {
    this.path = path;
    this.journal = journal;
    this.grid = grid;
    layout = new CsvLayout(grid.names, List.of());
    size = sizeOnDisk();
  }

  private long sizeOnDisk() throws IOException {
    return Files.exists(path) ? Files.size(path) : -1;
  }

  /** A new row that belongs before the end of the file means that the file must be rewritten. */
  void noteAdded(Row row) {
    outdated |= row.index() < cursor;
  }

  void update() throws IOException {
    outdated |= !journal.columns.fields().equals(layout.fields);
    if (!outdated) {
      append();
    }
    boolean isBehind = outdated || rowsWritten < journal.stored();
    if (isBehind
        && journal.stored() > 0
        && System.nanoTime() - (outdated ? replaced : advanced) >= pause) {
      replace();
    }
  }

  /** Writes the journal's rows that the file still lacks. */
  void catchUp(boolean afterCtrlC) throws IOException {
    if (journal.stored() == 0) {
      return;
    }
    if (!outdated && rowsWritten == journal.stored()) {
      requireUntouched();
    } else if (!afterCtrlC || journal.stored() <= MOST_ROWS_AFTER_CTRL_C) {
      replace();
    }
  }

  private void append() throws IOException {
    while (cursor < grid.size && write(journal.row(cursor))) {
      advanced = System.nanoTime();
    }
    out.flush();
  }

  private boolean write(@Nullable Row row) throws IOException {
    if (row == null) {
      return false;
    }
    for (byte[] line : layout.lines(row)) {
      write(line);
    }
    cursor = row.index() + 1;
    rowsWritten++;
    return true;
  }

  private void write(byte[] line) throws IOException {
    out.write(line);
    size += line.length;
  }

  /** Writes all rows that there are beside the file, and then moves them into its place. */
  void replace() throws IOException {
    long started = System.nanoTime();
    out.close();
    requireUntouched();
    layout = new CsvLayout(grid.names, journal.columns.fields());
    journal.addLayout(layout.fields);
    journal.flush();
    // The draft always has one name, so that a killed sweep's draft is removed by the next sweep.
    Path draft = path.resolveSibling("." + path.getFileName() + ".sweep-draft");
    Files.deleteIfExists(draft);
    WholeFile.replace(path, draft, this::writeAll);
    out = new BufferedOutputStream(Files.newOutputStream(path, APPEND), BUFFER_BYTES);
    outdated = false;
    replaced = System.nanoTime();
    advanced = replaced;
    pause = Math.max(LEAST_PAUSE_NANOS, PAUSE_FACTOR * (replaced - started));
  }

  private void writeAll(OutputStream draft) throws IOException {
    out = new BufferedOutputStream(draft, BUFFER_BYTES);
    size = 0;
    rowsWritten = 0;
    cursor = 0;
    write(layout.header());
    for (int index = 0; rowsWritten < journal.stored(); index++) {
      write(journal.row(index));
    }
    out.flush();
  }

  private void requireUntouched() throws IOException {
    if (sizeOnDisk() != size) {
      throw new IOException("something else changed it while the sweep ran");
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
