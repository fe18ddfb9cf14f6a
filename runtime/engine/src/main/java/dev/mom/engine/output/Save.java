package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import dev.mom.work.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Saves a value in the format that a file's extension names. */
public final class Save {
  private Save() {}

  /** Refuses, blaming the argument {@code path}, and then leaves an older file as it was. */
  public static void to(String path, Object value, Context context) {
    WholeFile.Content content = content(path, value, context);
    try {
      WholeFile.write(context.fileToWrite(path), content);
    } catch (IOException e) {
      throw failure(path, e);
    } catch (UncheckedIOException e) {
      throw failure(path, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Replaces a script's file, or refuses and leaves it as it was. */
  public static void script(Path file, String text) {
    try {
      WholeFile.write(file, writer -> writer.write(text));
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  private static WholeFile.Content content(String path, Object value, Context context) {
    return switch (path.substring(Math.max(0, path.lastIndexOf('.'))).toLowerCase(Locale.ROOT)) {
      case ".csv" -> writer -> Csv.write(value, writer, context);
      case ".md" -> writer -> Markdown.write(value, writer, context);
      case ".tex" -> writer -> Latex.write(value, writer, context);
      case ".json" ->
          writer -> {
            Object saved =
                value instanceof ObjectValue<?> object ? object.document(context) : value;
            Json.write(saved, writer, context);
            writer.write('\n');
          };
      default ->
          throw Refusal.ofArgument(
              "path",
              "cannot tell a format from the name `" + path + "`",
              "end it in .csv, .json, .md or .tex");
    };
  }

  private static Refusal failure(String path, IOException e) {
    String reason = e instanceof FileSystemException failed ? failed.getReason() : e.getMessage();
    if (e instanceof NoSuchFileException) {
      reason = "its folder does not exist";
    } else if (e instanceof AccessDeniedException) {
      reason = "permission denied";
    }
    return Refusal.ofArgument("path", "cannot save `" + path + "`: " + reason);
  }
}
