package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.Script;
import dev.mom.setting.ParamSetting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code --set name=value} options of a command line. */
final class Settings {
  private final Map<String, ParamSetting> byName = new LinkedHashMap<>();

  /** Of two settings of one name, the later counts. */
  Settings(String[] options) {
    for (String option : options) {
      ParamSetting setting = ParamSetting.parse(option);
      byName.put(setting.name(), setting);
    }
  }

  Map<String, Object> valuesFor(Script script, Mom mom) {
    Map<String, Object> values = new HashMap<>();
    for (ParamSetting setting : byName.values()) {
      values.put(setting.name(), setting.value(script, mom));
    }
    return values;
  }
}
