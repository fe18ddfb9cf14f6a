package dev.mom.engine.interpreter;

import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function as it is written. Running this code makes a {@link Closure} of it. */
public final class FunctionCode extends Code {
  private static final Object[] NOTHING = {};

  final String name;
  public final Signature signature;
  final String doc;
  final @Nullable Code[] defaults;
  final Code body;
  final int frameSize;
  final int[] captureTo;

  /** Text that compiles to this function on its own, given the names in {@link #outside}. */
  final Supplier<String> source;

  /** In the order in which the script has defined the top-level ones. */
  final List<Map.Entry<String, FrameLayout.Outside>> outside;

  private final int[] captureFrom;
  private final boolean usesGlobals;

  /** The slot that the function is about to be stored in, or 0. */
  private final int ownSlot;

  public FunctionCode(
      Span span,
      String name,
      Signature signature,
      String doc,
      Supplier<String> source,
      @Nullable Code[] defaults,
      Code body,
      FrameLayout layout,
      int ownSlot) {
    super(span);
    this.name = name;
    this.signature = signature;
    this.doc = doc;
    this.source = source;
    this.outside = new ArrayList<>(layout.outside.entrySet());
    outside.sort(
        Comparator.comparingInt(use -> use.getValue().isGlobal() ? use.getValue().slot() : 0));
    this.defaults = defaults;
    this.body = body;
    this.frameSize = layout.size();
    this.captureFrom = layout.captureFrom();
    this.captureTo = layout.captureTo();
    this.usesGlobals = layout.usesGlobals();
    this.ownSlot = ownSlot;
  }

  /** Whether the function is the same in every run. */
  public boolean isClosed() {
    return !usesGlobals && captureFrom.length == 0;
  }

  @Override
  public Closure value(Object[] frame, RunState run) {
    Object[] captured = captureFrom.length == 0 ? NOTHING : new Object[captureFrom.length];
    Closure closure = new Closure(this, usesGlobals ? (Object[]) frame[0] : NOTHING, captured);
    if (captured.length > 0) {
      run.reserve(Values.ITEM_BYTES * (captured.length + 1L));
    }
    for (int i = 0; i < captured.length; i++) {
      captured[i] = captureFrom[i] == ownSlot ? closure : Rope.flat(frame[captureFrom[i]], run);
    }
    return closure;
  }
}
