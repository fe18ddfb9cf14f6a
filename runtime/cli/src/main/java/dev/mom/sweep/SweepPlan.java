package dev.mom.sweep;

import dev.mom.setting.ParamSetting;
import dev.mom.setting.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a sweep was asked to do, in a form that can go to other machines. */
public final class SweepPlan implements Serializable {
  private static final long serialVersionUID = 1;

  /** Above the engine's limit on a script's size, so a longer script gets the engine's error. */
  private static final int MOST_SCRIPT_BYTES = 1 << 26;

  final String script;
  final byte[] code;
  final List<ParamSetting> settings;

  /** Where the paths in settings start. */
  final String workingDirectory = Path.of("").toAbsolutePath().toString();

  private SweepPlan(String script, byte[] code, List<ParamSetting> settings) {
    this.script = script;
    this.code = code;
    this.settings = List.copyOf(settings);
  }

  public static SweepPlan read(Path script, List<ParamSetting> settings) {
    try (InputStream in = Files.newInputStream(script)) {
      return new SweepPlan(script.toString(), in.readNBytes(MOST_SCRIPT_BYTES), settings);
    } catch (IOException e) {
      throw new UsageException(
          "cannot read " + script + ": " + SweepFailed.reason(e), "give a script's file");
    }
  }

  public String name() {
    return script;
  }

  Path folder() {
    return Path.of(script).toAbsolutePath().resolveSibling("");
  }
}
