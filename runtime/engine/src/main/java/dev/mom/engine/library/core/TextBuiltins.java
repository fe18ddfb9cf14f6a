package dev.mom.engine.library.core;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.output.Display;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.work.Refusal;
import java.util.List;

/** Makes strings of values. */
public final class TextBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("str")
              .doc("A value as text, as a string's `{value}` shows it.")
              .param("value", Kind.ANY, "Any value.")
              .example("len(str(1 / 4))", "4")
              .body(call -> text(call.value(0), call)),
          Builtin.named("join")
              .doc("The items of a list as one string. An empty list gives an empty string.")
              .param("list", Kind.LIST, "The items, each shown as `str` does.")
              .optional("separator", Kind.STRING, "", "What stands between two items.")
              .example("join([1, \"a\", true], \", \")", "1, a, true")
              .body(TextBuiltins::join));

  private TextBuiltins() {}

  private static String text(Object value, Call call) {
    Object known = call.context().known(value);
    if (known instanceof Node) {
      throw new Refusal(Values.describe(known) + " cannot become text");
    }
    return Display.text(known, call.context());
  }

  private static String join(Call call) {
    Items items = call.list("list");
    String separator = call.string("separator");
    String[] parts = new String[items.size()];
    long length = 0;
    for (int i = 0; i < parts.length; i++) {
      call.budget().poll();
      call.budget().reserve(2 * Values.ITEM_BYTES);
      parts[i] = text(items.get(i), call);
      length += parts[i].length() + (long) separator.length();
    }
    call.budget().reserve(Values.size(Character.BYTES * length));
    return String.join(separator, parts);
  }
}
