package dev.mom.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all: beside its place first, and then in one move. */
public final class WholeFile {
  /** Writes a file's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Writes a file's text. */
  public interface Text {
    void writeTo(Writer writer) throws IOException;
  }

  private WholeFile() {}

  public static Content utf8(Text text) {
    return out -> {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
      text.writeTo(writer);
      writer.flush();
    };
  }

  /** A file that exists keeps its permissions, and a link to it stays a link. */
  public static void write(Path path, Content content) throws IOException {
    boolean exists = Files.exists(path);
    Path target = exists ? path.toRealPath() : path;
    if (exists && !Files.isRegularFile(target)) {
      throw new FileSystemException(path.toString(), null, "it is not a plain file");
    }
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    String draft = ".mom-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    replace(target, target.resolveSibling(draft), content);
  }

  /** Writes the draft, which must not exist, and moves it over the target. */
  public static void replace(Path target, Path draft, Content content) throws IOException {
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(false);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
