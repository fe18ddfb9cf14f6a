package dev.mom.sweep;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a file holds only rows that are in the journal, so that replacing it loses nothing.
 * Rows may be missing, and the last may be cut short.
 */
final class CsvMatcher {
  private final InputStream in;
  private long unmatched;

  private CsvMatcher(InputStream in, long size) {
    this.in = in;
    this.unmatched = size;
  }

  static boolean isMadeFrom(Path file, Journal journal, Grid grid) throws IOException {
    for (List<String> fields : journal.layouts) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
        CsvMatcher reader = new CsvMatcher(in, Files.size(file));
        if (reader.matches(new CsvLayout(grid.names, fields), journal, grid.size)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean matches(CsvLayout layout, Journal journal, int size) throws IOException {
    if (!skip(layout.header())) {
      return false;
    }
    for (int index = 0; index < size && unmatched > 0; index++) {
      if (!skip(layout, journal.row(index))) {
        skip(layout, journal.replaced(index));
      }
    }
    return unmatched == 0;
  }

  private boolean skip(CsvLayout layout, @Nullable Row row) throws IOException {
    boolean any = false;
    for (byte[] line : row == null ? List.<byte[]>of() : layout.lines(row)) {
      any |= skip(line);
    }
    return any;
  }

  /** Moves past a line if it comes next, or as much of it as the file has room for. */
  private boolean skip(byte[] line) throws IOException {
    in.mark(line.length);
    byte[] found = in.readNBytes(line.length);
    if (!Arrays.equals(found, 0, found.length, line, 0, found.length)) {
      in.reset();
      return false;
    }
    unmatched -= found.length;
    return true;
  }
}
