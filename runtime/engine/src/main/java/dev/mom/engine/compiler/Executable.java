package dev.mom.engine.compiler;

import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.Rope;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.message.Wording;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A compiled script with all that it imports. It holds no state of any run. */
public final class Executable {
  /** A {@code param} line. */
  public record Param(String name, String defaultText, String doc) {}

  private final Code code;
  private final int frameSize;
  private final List<Param> params;
  private final List<String> paramNames = new ArrayList<>();

  private final Map<String, Symbol> topLevel;

  Executable(Code code, int frameSize, List<Param> params, Map<String, Symbol> topLevel) {
    this.topLevel = topLevel;
    this.code = code;
    this.frameSize = frameSize;
    this.params = List.copyOf(params);
    for (Param param : params) {
      paramNames.add(param.name());
    }
  }

  public List<Param> params() {
    return params;
  }

  /** Runs the script with some params set, and gives the value of its last expression. */
  public Object run(
      Map<String, Object> given, @Nullable BiConsumer<String, Object> definitions, RunState run) {
    for (String name : given.keySet()) {
      if (!paramNames.contains(name)) {
        throw new Refusal(
            "the script has no param `" + name + "`",
            paramNames.isEmpty() ? "it declares none" : "it declares " + Wording.and(paramNames));
      }
    }
    run.poll();
    run.params = given;
    Object[] frame = newFrame(frameSize);
    Object result = code.value(frame, run);
    if (definitions != null) {
      topLevel.forEach(
          (name, symbol) -> {
            if (!paramNames.contains(name)) {
              definitions.accept(name, Rope.flat(frame[symbol.slot()], run));
            }
          });
    }
    return result;
  }

  static Object[] newFrame(int size) {
    Object[] frame = new Object[size];
    frame[0] = frame;
    return frame;
  }
}
