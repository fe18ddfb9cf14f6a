package dev.mom.engine.interpreter;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Span;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A script's function, with the values that it captured where it was defined. */
public final class Closure extends FunctionValue {
  private static final int SMALL_FRAME = 4;

  public final Code body;
  final int arity;
  private final FunctionCode code;
  private final int frameSize;
  private final Object[] globals;
  private final Object[] captured;

  Closure(FunctionCode code, Object[] globals, Object[] captured) {
    this.code = code;
    this.body = code.body;
    this.arity = code.signature.size();
    this.frameSize = code.frameSize;
    this.globals = globals;
    this.captured = captured;
  }

  @Override
  public Signature signature() {
    return code.signature;
  }

  @Override
  public String name() {
    return code.name;
  }

  @Override
  public String doc() {
    return code.doc;
  }

  /** Where its name is written. */
  public Span span() {
    return code.span;
  }

  @Override
  public Recipe recipe(Context context) {
    Object[] frame = newFrame();
    Map<String, Object> used = new LinkedHashMap<>();
    for (Map.Entry<String, FrameLayout.Outside> use : code.outside) {
      FrameLayout.Outside place = use.getValue();
      Object value =
          place.constant() != null
              ? place.constant()
              : (place.isGlobal() ? globals : frame)[place.slot()];
      // A script that failed halfway has left its later names without a value.
      used.put(use.getKey(), Objects.requireNonNullElse(value, None.NONE));
    }
    return Recipe.of(Recipe.Form.FUNCTION, code.source.get(), RecordValue.of(used));
  }

  @Override
  public Map<String, Object> notes(Context context) {
    return code.doc.isEmpty() ? Map.of() : Map.of("doc", code.doc);
  }

  @Override
  public Closure detached() {
    return detached(new IdentityHashMap<>());
  }

  private Closure detached(IdentityHashMap<Closure, Closure> copies) {
    int[] slots =
        code.outside.stream()
            .map(Map.Entry::getValue)
            .filter(FrameLayout.Outside::isGlobal)
            .mapToInt(FrameLayout.Outside::slot)
            .toArray();
    if (slots.length == 0 || Arrays.stream(slots).anyMatch(slot -> globals[slot] == null)) {
      return this;
    }
    Closure copy = copies.get(this);
    if (copy == null) {
      copy = new Closure(code, new Object[globals.length], captured);
      copies.put(this, copy);
      for (int slot : slots) {
        Object value = globals[slot];
        copy.globals[slot] = value instanceof Closure function ? function.detached(copies) : value;
      }
    }
    return copy;
  }

  /** A frame for one call, with everything filled in but the arguments. */
  Object[] newFrame() {
    // The JIT allocates an array of constant length in a few instructions.
    Object[] frame = frameSize <= SMALL_FRAME ? new Object[SMALL_FRAME] : new Object[frameSize];
    frame[0] = globals;
    for (int i = 0; i < captured.length; i++) {
      frame[code.captureTo[i]] = captured[i];
    }
    return frame;
  }

  @Override
  public Object invoke(@Nullable Object[] arguments, Context context) {
    RunState run = (RunState) context;
    return run.enter(body, frameWith(arguments, run));
  }

  @Override
  public Object call(Context context, Object... arguments) {
    return arguments.length == arity ? invoke(arguments, context) : super.call(context, arguments);
  }

  private Object[] frameWith(@Nullable Object[] arguments, RunState run) {
    Object[] frame = newFrame();
    for (int i = 0; i < arity; i++) {
      Object argument = arguments[i];
      frame[i + 1] = argument != null ? argument : fallback(i, frame, run);
    }
    return frame;
  }

  private Object fallback(int parameter, Object[] frame, RunState run) {
    Code fallback = Objects.requireNonNull(code.defaults[parameter]);
    return fallback instanceof Variables.Constant known ? known.value : run.enter(fallback, frame);
  }

  /** The arguments, with defaults for those that were left out. The array may be reused. */
  @SuppressWarnings("NullAway")
  public // No entry is null by the time that the array is returned.
  Object[] withDefaults(@Nullable Object[] arguments, RunState run) {
    for (int i = 0; i < arity; i++) {
      if (arguments[i] == null) {
        if (!(code.defaults[i] instanceof Variables.Constant known)) {
          return Arrays.copyOfRange(frameWith(arguments, run), 1, arity + 1);
        }
        arguments[i] = known.value;
      }
    }
    return arguments;
  }

  /**
   * Closures are equal if their code and captured values are, so that a schedule which is made
   * again reuses its trace.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Closure that
        && code.equals(that.code)
        && Objects.equals((Object) globals, that.globals)
        && sameCaptures(that);
  }

  @SuppressWarnings("ReferenceEquality") // A function may have captured itself.
  private boolean sameCaptures(Closure that) {
    for (int i = 0; i < captured.length; i++) {
      if (captured[i] != that.captured[i]
          && (captured[i] instanceof Closure || !captured[i].equals(that.captured[i]))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return code.hashCode();
  }
}
