package dev.mom.data;

import dev.mom.work.Refusal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, perhaps several times.
 *
 * @param name what errors call it; one that ends in .gz is decompressed
 */
public record DataFile(String name, Bytes bytes) {
  /** Stands for bytes that are not text in the file's encoding. Unicode leaves it unassigned. */
  static final char UNDECODABLE = '\uFFFF';

  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final int LONGEST_QUOTATION = 40;

  /** Opens the file at its start. */
  @FunctionalInterface
  public interface Bytes {
    InputStream open() throws IOException;
  }

  public static DataFile at(Path path, String name) {
    return new DataFile(
        name, Files.isRegularFile(path) ? () -> Files.newInputStream(path) : new Pipe(path));
  }

  /** What can be read only once is kept in memory. */
  private static final class Pipe implements Bytes {
    private static final int MAX_BYTES = 1 << 27;

    private final Path path;
    private byte @Nullable [] content;

    Pipe(Path path) {
      this.path = path;
    }

    @Override
    public InputStream open() throws IOException {
      if (content == null) {
        try (InputStream stream = Files.newInputStream(path)) {
          content = stream.readNBytes(MAX_BYTES);
          if (stream.read() >= 0) {
            throw new IOException("a pipe may carry at most 128 MB; save the data as a file");
          }
        }
      }
      return new ByteArrayInputStream(content);
    }
  }

  Reader open(Charset encoding) throws IOException {
    InputStream stream = bytes.open();
    try {
      boolean compressed = name.toLowerCase(Locale.ROOT).endsWith(".gz");
      Reader text =
          new BufferedReader(
              new InputStreamReader(
                  compressed ? new GZIPInputStream(stream) : stream,
                  encoding
                      .newDecoder()
                      .onMalformedInput(CodingErrorAction.REPLACE)
                      .onUnmappableCharacter(CodingErrorAction.REPLACE)
                      .replaceWith(String.valueOf(UNDECODABLE))));
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  boolean hasBytes(int count) throws IOException {
    try (InputStream stream = bytes.open()) {
      return stream.readNBytes(count).length == count;
    }
  }

  Refusal refusal(String cause, String... hints) {
    return new Refusal(name + ": " + cause, hints);
  }

  Refusal refusal(long line, String cause, String... hints) {
    return new Refusal(name + ", line " + line + ": " + cause, hints);
  }

  Refusal unreadable(IOException failure) {
    String reason = failure.getMessage();
    if (failure instanceof NoSuchFileException) {
      reason = "there is no such file";
    } else if (failure instanceof AccessDeniedException) {
      reason = "permission is denied";
    }
    return new Refusal("cannot read " + name + ": " + (reason == null ? "it ends early" : reason));
  }

  /** A piece of a file, made fit for one line of a message. */
  static String quote(String text) {
    String shown =
        text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "..." : text;
    return "`" + shown.replaceAll("[\\p{Cc}\\p{Cs}\\p{Cn}]", "?") + "`";
  }
}
