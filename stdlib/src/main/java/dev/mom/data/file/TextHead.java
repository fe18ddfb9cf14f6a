package dev.mom.data.file;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The start of a file's text, kept so that it can be read several times. Opening a compressed file
 * again can take as long as reading a megabyte of it.
 */
final class TextHead {
  /** In characters: enough for the sample of any table that is not very wide. */
  static final int LENGTH = 1 << 16;

  final DataFile file;
  private final Charset encoding;
  private final char[] head = new char[LENGTH];
  private final int length;

  TextHead(DataFile file, Charset encoding) {
    this.file = file;
    this.encoding = encoding;
    try (Reader text = file.open(encoding)) {
      length = IOUtils.read(text, head);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** The whole text. The file is opened only for what follows the head. */
  Reader open() {
    return new Reader() {
      private int at;
      private @Nullable Reader rest;

      @Override
      public int read(char[] into, int start, int most) throws IOException {
        if (at < length) {
          int count = Math.min(most, length - at);
          System.arraycopy(head, at, into, start, count);
          at += count;
          return count;
        } else if (length < LENGTH) {
          return -1;
        } else if (rest == null) {
          rest = file.open(encoding);
          IOUtils.skipFully(rest, LENGTH);
        }
        return rest.read(into, start, most);
      }

      @Override
      public void close() throws IOException {
        IOUtils.close(rest);
      }
    };
  }
}
