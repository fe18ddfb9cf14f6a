package dev.mom.jsr223;

import dev.mom.Mom;
import java.util.List;
import java.util.Objects;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.jspecify.annotations.Nullable;

/** Registers Mom with {@code javax.script}, under the name and the extension "mom". */
public final class MomScriptEngineFactory implements ScriptEngineFactory {
  @Override
  public String getEngineName() {
    return "Mom";
  }

  @Override
  public String getEngineVersion() {
    return Objects.requireNonNullElse(
        getClass().getPackage().getImplementationVersion(), "unknown");
  }

  @Override
  public List<String> getExtensions() {
    return List.of("mom");
  }

  @Override
  public List<String> getMimeTypes() {
    return List.of("application/x-mom");
  }

  @Override
  public List<String> getNames() {
    return List.of("mom", "Mom");
  }

  @Override
  public String getLanguageName() {
    return getEngineName();
  }

  @Override
  public String getLanguageVersion() {
    return getEngineVersion();
  }

  @Override
  public @Nullable Object getParameter(String key) {
    return switch (key) {
      case ScriptEngine.NAME -> getNames().get(0);
      case ScriptEngine.ENGINE, ScriptEngine.LANGUAGE -> getEngineName();
      case ScriptEngine.ENGINE_VERSION, ScriptEngine.LANGUAGE_VERSION -> getEngineVersion();
      default -> null;
    };
  }

  @Override
  public String getMethodCallSyntax(String object, String method, String... arguments) {
    return object + "." + method + "(" + String.join(", ", arguments) + ")";
  }

  @Override
  public String getOutputStatement(String text) {
    return "print \"" + text.replaceAll("[\\\\\"{}]", "\\\\$0").replace("\n", "\\n") + "\"";
  }

  @Override
  public String getProgram(String... statements) {
    return String.join("\n", statements);
  }

  @Override
  public ScriptEngine getScriptEngine() {
    return new MomScriptEngine(this, Mom.builder().build());
  }
}
