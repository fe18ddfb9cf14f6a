package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code --set name=value} options of a command line. */
final class Settings {
  private final Map<String, String> texts = new LinkedHashMap<>();

  /** Of two settings of one name, the later counts. */
  Settings(String[] settings) {
    for (String setting : settings) {
      int sign = setting.indexOf('=');
      if (sign < 1) {
        throw new UsageException(
            "--set needs NAME=VALUE, but got `" + setting + "`",
            "write it as in `--set kappa=100`");
      }
      texts.put(setting.substring(0, sign).strip(), setting.substring(sign + 1));
    }
  }

  Map<String, Object> valuesFor(Script script, Mom mom) {
    Map<String, Object> values = new HashMap<>();
    for (Map.Entry<String, String> setting : texts.entrySet()) {
      values.put(setting.getKey(), value(param(script, setting.getKey()), setting.getValue(), mom));
    }
    return values;
  }

  private static Script.Param param(Script script, String name) {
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

  private static Object value(Script.Param param, String text, Mom mom) {
    // The shell has taken any quotes off, so text for a string is that string.
    if (param.defaultText().startsWith("\"") && !text.startsWith("\"")) {
      return text;
    }
    String problem = "there is no value";
    if (!text.isBlank()) {
      try {
        // Bare, the text gets errors in its own terms. In parentheses, it must be one expression.
        mom.compile(text);
        return mom.eval("(" + text + "\n)");
      } catch (MomException e) {
        if (e.reason() != MomException.Reason.ERROR) {
          throw e;
        }
        problem = e.diagnostics().get(0).message();
      }
    }
    throw new UsageException(
        "cannot set " + param.name() + " to `" + text + "`: " + problem,
        "a value is written as in a script, such as 1e3, [1, 2] or '\"text\"'");
  }
}
