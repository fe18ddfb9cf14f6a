package dev.mom.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The files that come with this module. */
public final class Resources {
  /** The start of the typeface's files, which a weight and ".otf" complete. */
  public static final String INTER = "/com/formdev/flatlaf/fonts/inter/Inter-";

  private Resources() {}

  public static byte[] bytes(String path) {
    try (InputStream in = Resources.class.getResourceAsStream(path)) {
      return Objects.requireNonNull(in, path).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(String path) {
    return new String(bytes(path), UTF_8);
  }
}
