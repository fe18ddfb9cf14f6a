package dev.mom.engine.output;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Values;
import dev.mom.figure.Drawing;
import dev.mom.work.Refusal;
import dev.mom.writing.WholeFile;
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

  /** Replaces a file's text, or refuses and leaves it as it was. */
  public static void verbatim(Path file, String text) {
    try {
      WholeFile.write(file, WholeFile.utf8(writer -> writer.write(text)));
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  private static WholeFile.Content content(String path, Object value, Context context) {
    String ending = path.substring(Math.max(0, path.lastIndexOf('.'))).toLowerCase(Locale.ROOT);
    Drawing figure = Figures.in(value);
    if (ending.equals(".html")) {
      String name = path.substring(path.lastIndexOf('/') + 1, path.length() - ending.length());
      return WholeFile.utf8(
          writer -> writer.write(Figures.renderer().page(name, Html.whole(value, context))));
    } else if (figure == null) {
      return WholeFile.utf8(text(path, ending, value, context));
    } else if (ending.equals(".png")) {
      return out -> out.write(Figures.renderer().png(figure, context::poll));
    } else if (ending.equals(".pdf")) {
      return out -> out.write(Figures.renderer().pdf(figure, context::poll));
    } else if (ending.equals(".svg")) {
      return WholeFile.utf8(writer -> writer.write(Figures.svg(figure, context)));
    }
    throw Refusal.ofArgument(
        "path",
        "a figure cannot be saved as `" + path + "`",
        "end the name in .svg, .png, .pdf or .html; its numbers are in its field `series`");
  }

  private static WholeFile.Text text(String path, String ending, Object value, Context context) {
    return switch (ending) {
      case ".svg", ".png", ".pdf" ->
          throw Refusal.ofArgument(
              "value",
              "only a figure can be saved as `" + path + "`, and this is " + Values.describe(value),
              "`plot` makes a figure of a table");
      case ".csv" -> writer -> CsvOutput.write(value, writer, context);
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
              "end it in .csv, .json, .md, .tex or .html, for a tuning .py, or for a figure .svg, .png or .pdf");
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
