package dev.mom.engine.library.data;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.export.OptimizerFiles;
import dev.mom.engine.output.Save;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.None;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Locale;

/** The built-ins that write files. */
public final class OutputBuiltins {
  private static final Builtin SAVE =
      Builtin.named("save")
          .doc(
              "Writes a value to a file, whole or not at all. CSV and JSON have full precision,"
                  + " and Markdown, LaTeX and HTML tables six digits. A tuning in a .py file is an optimizer"
                  + " for PyTorch or Optax, as `to_python` gives it.")
          .param("value", Kind.ANY, "A table, a figure, a tuning, or any other value.")
          .param(
              "path",
              Kind.STRING,
              "The file, whose name ends in .csv, .json, .md, .tex, .html, .svg, .png or .py.")
          .optional(
              "framework",
              Kind.STRING,
              "For a .py file: \"torch\", which is the default, or \"optax\".")
          .example("save([{k: 0, f: 1.5}], \"trace.csv\")", "none")
          .body(OutputBuiltins::save);

  public static final List<Builtin> ALL = List.of(SAVE);

  private OutputBuiltins() {}

  private static Object save(Call call) {
    String path = call.string("path");
    if (path.toLowerCase(Locale.ROOT).endsWith(".py")) {
      String framework = call.has("framework") ? call.string("framework") : "torch";
      Object value = SAVE.checked("value", Kind.TUNING, call.value("value"), call.context());
      String source = OptimizerFiles.source(call.tuning("value", value, null), framework, call);
      Save.verbatim(call.fileToWrite("path"), source);
    } else if (call.has("framework")) {
      throw Refusal.ofArgument("framework", "`framework` is for a file whose name ends in .py");
    } else {
      Save.to(path, call.value("value"), call.context());
    }
    return None.NONE;
  }
}
