package dev.mom.python;

import dev.mom.Value;
import dev.mom.tools.Notebook;
import java.util.List;

/** Runs the cells of IPython's {@code %%mom}. */
final class Cells {
  private Cells() {}

  /**
   * Runs the request's text, and gives the values that it asks for. The operands are the notebook,
   * a function that shows output, the names to give back, and the values to define, by name.
   */
  static List<Value> run(RequestReader request) {
    Notebook notebook = request.next(Notebook.class);
    Value show = request.value();
    List<?> wanted = request.positional();
    notebook.moveTo(request.mom);
    request.named().forEach(notebook::define);
    notebook.run(
        request.text, value -> show.call(value.toString(), isRich(value) ? value.toHtml() : null));
    return wanted.stream().map(name -> notebook.get((String) name)).toList();
  }

  private static boolean isRich(Value value) {
    return value.type() == Value.Type.TABLE || value.drawing().isPresent();
  }
}
