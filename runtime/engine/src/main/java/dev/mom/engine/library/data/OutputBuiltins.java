package dev.mom.engine.library.data;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.output.Save;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import java.util.List;

/** The built-ins that write files. */
public final class OutputBuiltins {
  private static final Builtin SAVE =
      Builtin.named("save")
          .doc(
              "Writes a value to a file, whole or not at all. CSV and JSON have full precision,"
                  + " and Markdown, LaTeX and HTML tables six digits.")
          .param("value", Kind.ANY, "A table, a figure, or any other value.")
          .param(
              "path",
              Kind.STRING,
              "The file, whose name ends in .csv, .json, .md, .tex, .html, .svg or .png.")
          .example("save([{k: 0, f: 1.5}], \"trace.csv\")", "none")
          .body(
              call -> {
                Save.to(call.string("path"), call.value("value"), call.context());
                return None.NONE;
              });

  public static final List<Builtin> ALL = List.of(SAVE);

  private OutputBuiltins() {}
}
