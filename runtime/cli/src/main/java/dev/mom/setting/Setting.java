package dev.mom.setting;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One {@code --set name=text}. */
public record Setting(String name, String text) implements Serializable {
  public static Setting parse(String setting) {
    int sign = setting.indexOf('=');
    if (sign < 1) {
      throw new Refused(
          "--set needs NAME=VALUE, but got `" + setting + "`", "write it as in `--set kappa=100`");
    }
    return new Setting(setting.substring(0, sign).strip(), setting.substring(sign + 1));
  }

  public Script.Param param(Script script) {
    List<String> names = new ArrayList<>();
    for (Script.Param param : script.params()) {
      if (param.name().equals(name)) {
        return param;
      }
      names.add(param.name());
    }
    throw new Refused(
        "the script has no param `" + name + "`",
        names.isEmpty()
            ? "declare one with `param " + name + " = ...`"
            : "it has " + String.join(", ", names));
  }

  public Value value(Script script, Mom mom) {
    // The shell has taken any quotes off, so text for a string is that string.
    return param(script).defaultText().startsWith("\"") && !text.startsWith("\"")
        ? mom.value(text)
        : evaluate(mom);
  }

  /** The text's value as an expression. */
  public Value evaluate(Mom mom) {
    if (text.isBlank()) {
      throw refusal("there is no value");
    }
    try {
      // Bare, the text gets errors in its own terms. In parentheses, it must be one expression.
      mom.compile(text);
      return mom.eval("(" + text + "\n)");
    } catch (MomException e) {
      throw e.reason() == MomException.Reason.ERROR ? refusal(e.diagnostics().get(0).message()) : e;
    }
  }

  public Refused refusal(String problem) {
    return new Refused(
        "cannot set " + name + " to `" + text + "`: " + problem,
        "a value is written as in a script, such as 1e3, [1, 2] or '\"text\"'");
  }
}
