package dev.mom.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, by which a resumed sweep checks that its script, grid and files are unchanged. */
final class Digest {
  private final MessageDigest sha;

  Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  static String of(byte[] bytes) {
    Digest digest = new Digest();
    digest.sha.update(bytes);
    return digest.hex();
  }

  static String of(Path file) throws IOException {
    Digest digest = new Digest();
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest.sha));
    }
    return digest.hex();
  }

  /** Adds a text, and a byte that UTF-8 never uses to end it. */
  void add(String text) {
    sha.update(text.getBytes(UTF_8));
    sha.update((byte) 0xff);
  }

  String hex() {
    return HexFormat.of().formatHex(sha.digest());
  }
}
