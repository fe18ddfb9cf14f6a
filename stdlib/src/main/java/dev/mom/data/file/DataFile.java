package dev.mom.data.file;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import dev.mom.work.Budget;
import dev.mom.work.Pipes;
import dev.mom.work.Refusal;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/**
 * A file to read, perhaps several times.
 *
 * @param name what errors call it; one that ends in .gz, .bz2 or .xz is decompressed
 */
public record DataFile(String name, Bytes bytes) {
  /** Stands for bytes that are not text in the file's encoding. Unicode leaves it unassigned. */
  static final char UNDECODABLE = '\uFFFF';

  /** Binary formats have a zero byte in their header, well within this many characters. */
  private static final int HEAD_LENGTH = 512;

  /** Four times what the strongest preset of xz needs. A file states its own need. */
  private static final int XZ_MEMORY_KIB = 1 << 18;

  private static final int LONGEST_QUOTATION = 40;

  /** Opens the file at its start. */
  @FunctionalInterface
  public interface Bytes {
    InputStream open() throws IOException;
  }

  public static DataFile at(Path path, String name, Budget budget) {
    return new DataFile(
        name,
        Files.isRegularFile(path) ? () -> Files.newInputStream(path) : new Pipe(path, budget));
  }

  /** What can be read only once is kept in memory. */
  private static final class Pipe implements Bytes {
    private final Budget budget;
    private final Path path;
    private byte @Nullable [] content;

    Pipe(Path path, Budget budget) {
      this.budget = budget;
      this.path = path;
    }

    @Override
    public InputStream open() throws IOException {
      if (content == null) {
        content = Pipes.readAll(path, budget);
      }
      return new ByteArrayInputStream(content);
    }
  }

  /** The file's text. A byte-order mark overrides the given encoding. */
  Reader open(Charset encoding) throws IOException {
    InputStream stream = bytes.open();
    try {
      BOMInputStream content =
          BOMInputStream.builder()
              .setInputStream(decompressed(new BufferedInputStream(stream)))
              .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
              .get();
      CharsetDecoder decoder =
          (content.hasBOM() ? Charset.forName(content.getBOMCharsetName()) : encoding)
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(String.valueOf(UNDECODABLE));
      return requireText(new BufferedReader(new InputStreamReader(content, decoder)));
    } catch (IOException | Refusal e) {
      stream.close();
      throw e;
    }
  }

  /** Whether decompressing the text takes longer than parsing it. */
  boolean isSlowToRead() {
    return suffix().equals("bz2") || suffix().equals("xz");
  }

  private String suffix() {
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  private InputStream decompressed(InputStream stream) throws IOException {
    return switch (suffix()) {
      case "gz" -> new GZIPInputStream(stream);
      case "bz2" -> new BZip2CompressorInputStream(stream, /* decompressConcatenated= */ true);
      case "xz" -> new XZInputStream(stream, XZ_MEMORY_KIB);
      default -> stream;
    };
  }

  private Reader requireText(BufferedReader text) throws IOException {
    char[] head = new char[HEAD_LENGTH];
    text.mark(head.length);
    int length = Math.max(0, text.read(head));
    text.reset();
    if (new String(head, 0, length).indexOf(0) >= 0) {
      throw refusal(
          "this is not text, since it holds zero bytes",
          "save a Parquet, Excel or NumPy file as CSV first",
          "a compressed file's name must end in .gz, .bz2 or .xz",
          "UTF-16 without a byte-order mark needs `encoding: \"UTF-16LE\"` or `\"UTF-16BE\"`");
    }
    return text;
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
