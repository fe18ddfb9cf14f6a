package dev.mom.sweep;

import dev.mom.setting.Refused;
import dev.mom.setting.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a sweep was asked to do, in a form that can go to other machines. */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1;

  /** More than the engine takes, so that it is the one to refuse. */
  private static final int MOST_SCRIPT_BYTES = 1 << 26;

  final String script;
  final byte[] code;
  final List<Setting> settings;

  /** Where the paths in settings start. */
  final String workingDirectory = Path.of("").toAbsolutePath().toString();

  private Plan(String script, byte[] code, List<Setting> settings) {
    this.script = script;
    this.code = code;
    this.settings = List.copyOf(settings);
  }

  public static Plan read(Path script, List<Setting> settings) {
    try (InputStream in = Files.newInputStream(script)) {
      return new Plan(script.toString(), in.readNBytes(MOST_SCRIPT_BYTES), settings);
    } catch (IOException e) {
      throw new Refused(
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
