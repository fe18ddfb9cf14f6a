package dev.mom.setting;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One {@code --set name=text}. */
public record ParamSetting(String name, String text) implements Serializable {
  public static ParamSetting parse(String setting) {
    int sign = setting.indexOf('=');
    if (sign < 1) {
      throw new UsageException(
          "--set needs NAME=VALUE, but got `" + setting + "`", "write it as in `--set kappa=100`");
    }
    return new ParamSetting(setting.substring(0, sign).strip(), setting.substring(sign + 1));
  }

  public Script.Param param(Script script) {
    List<String> names = new ArrayList<>();
    for (Script.Param param : script.params()) {
      if (param.name().equals(name)) {
        return param;
      }
      names.add(param.name());
    }
    throw new UsageException(
        "the script has no param `" + name + "`",
        names.isEmpty()
            ? "declare one with `param " + name + " = ...`"
            : "it has " + String.join(", ", names));
  }

  public Value value(Script script, Mom mom) {
    // The shell has removed any quotes, so where the default is a string, the text is the value.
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
      // Compiling the bare text gives errors that do not mention the parentheses added below,
      // which are there to allow only one expression.
      mom.compile(text);
      return mom.eval("(" + text + "\n)");
    } catch (MomException e) {
      throw e.reason() == MomException.Reason.ERROR ? refusal(e.diagnostics().get(0).message()) : e;
    }
  }

  public UsageException refusal(String problem) {
    return new UsageException(
        "cannot set " + name + " to `" + text + "`: " + problem,
        "a value is written as in a script, such as 1e3, [1, 2] or '\"text\"'");
  }
}
