package dev.mom.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that only grows, in which each line is a JSON array of strings. */
final class JsonLines {
  /** A line's strings, and the offset of the next line. */
  record Line(List<String> words, long next) {}

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final FileChannel file;
  private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
  private final StringBuilder text = new StringBuilder();
  private long written;

  /** The part of the file that was read last. */
  private ByteBuffer window = ByteBuffer.allocate(1 << 14).limit(0);

  private long windowStart;

  JsonLines(FileChannel file) {
    this.file = file;
  }

  /** Drops what follows an offset. Lines are appended from there. */
  void endAt(long offset) throws IOException {
    file.truncate(offset);
    written = offset;
    window.limit(0);
  }

  /** Gives the line's offset. It can be read after {@link #flush}. */
  long append(List<String> words) {
    text.setLength(0);
    for (String word : words) {
      text.append(text.isEmpty() ? "[\"" : "\",\"");
      JsonStringEncoder.getInstance().quoteAsString(word, text);
    }
    long offset = written + unwritten.size();
    unwritten.writeBytes(text.append("\"]\n").toString().getBytes(UTF_8));
    return offset;
  }

  void flush() throws IOException {
    if (unwritten.size() > 0) {
      unwritten.writeTo(Channels.newOutputStream(file.position(written)));
      written += unwritten.size();
      unwritten.reset();
    }
  }

  /** Null at the file's end, and for a line that is torn or damaged. */
  @Nullable Line at(long offset) throws IOException {
    int end = endInWindow(offset);
    while (end < 0) {
      if (offset == windowStart && window.limit() == window.capacity()) {
        window = ByteBuffer.allocate(2 * window.capacity());
      }
      windowStart = offset;
      window.clear();
      while (window.hasRemaining() && file.read(window, offset + window.position()) > 0) {}
      window.flip();
      end = endInWindow(offset);
      if (end < 0 && window.limit() < window.capacity()) {
        return null;
      }
    }
    int start = (int) (offset - windowStart);
    List<String> words = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(window.array(), start, end - start)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        return null;
      }
      for (String word = parser.nextTextValue(); word != null; word = parser.nextTextValue()) {
        words.add(word);
      }
    } catch (JsonProcessingException damaged) {
      return null;
    }
    return words.isEmpty() ? null : new Line(words, windowStart + end + 1);
  }

  private int endInWindow(long offset) {
    byte[] bytes = window.array();
    int limit = window.limit();
    if (offset >= windowStart && offset - windowStart < limit) {
      for (int at = (int) (offset - windowStart); at < limit; at++) {
        if (bytes[at] == '\n') {
          return at;
        }
      }
    }
    return -1;
  }
}
