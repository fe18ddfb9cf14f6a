package dev.mom.engine.interpreter;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function call. It caches which parameter each argument fills, for the last function that it
 * called.
 */
public final class CallCode extends Code {
  /** An argument, with its name and that name's place if it has one. */
  public record Argument(@Nullable String label, Span labelSpan, Code value) {}

  /** The cached matching. Its fields are final, so threads can share it without a lock. */
  private static final class Match {
    final Signature signature;
    final int[] targets;

    Match(Signature signature, int[] targets) {
      this.signature = signature;
      this.targets = targets;
    }
  }

  private final Code callee;
  private final List<Argument> declared;
  private final Code[] arguments;
  private final @Nullable String[] labels;

  /** The number of arguments if all go by position, and otherwise -1. */
  private final int plainCount;

  private final @Nullable Path folder;
  private final @Nullable Code onlyArgument;
  private @Nullable Match last;

  public CallCode(Span span, Code callee, List<Argument> declared, @Nullable Path folder) {
    super(span);
    this.callee = callee;
    this.declared = declared;
    this.folder = folder;
    arguments = new Code[declared.size()];
    labels = new String[arguments.length];
    boolean plain = true;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = declared.get(i).value();
      labels[i] = declared.get(i).label();
      plain &= labels[i] == null;
    }
    plainCount = plain ? arguments.length : -1;
    onlyArgument = plainCount == 1 ? arguments[0] : null;
  }

  /** Which parameter each argument fills. Throws a fault if they do not fit. */
  public int[] match(Signature signature) {
    Match match = last;
    if (match == null || !match.signature.equals(signature)) {
      try {
        match = new Match(signature, signature.match(labels));
      } catch (Signature.Mismatch mismatch) {
        int at = mismatch.position();
        throw Fault.of(at < 0 ? span : declared.get(at).labelSpan(), mismatch);
      }
      last = match;
    }
    return match.targets;
  }

  @Override
  public Object value(Object[] frame, RunState run) {
    Object function = function(frame, run);
    if (function instanceof Closure closure && closure.arity == plainCount) {
      return enter(closure, calleeFrame(closure, frame, run), run);
    }
    return call(function, values(arguments, frame, run), run);
  }

  @Override
  double number(Object[] frame, RunState run) {
    Object function = function(frame, run);
    if (!(function instanceof Closure closure && closure.arity == plainCount)) {
      return run.unbox(call(function, values(arguments, frame, run), run));
    }
    Object[] inner = calleeFrame(closure, frame, run);
    int depth = run.depth;
    if (depth >= run.slowDepth || run.refunds || --run.ticksUntilPoll < 0) {
      return run.unbox(enter(closure, inner, run));
    }
    run.depth = depth + 1;
    try {
      return closure.body.number(inner, run);
    } catch (Fault fault) {
      throw fault.through(closure.name(), span);
    } finally {
      run.depth = depth;
    }
  }

  /** Most callees are top-level names. Testing for that class lets the JIT inline the look-up. */
  private Object function(Object[] frame, RunState run) {
    return callee instanceof Variables.Global global
        ? global.value(frame, run)
        : callee.value(frame, run);
  }

  private Object[] calleeFrame(Closure closure, Object[] frame, RunState run) {
    Object[] inner = closure.newFrame();
    if (onlyArgument != null) {
      inner[1] = onlyArgument.value(frame, run);
    } else {
      for (int i = 0; i < arguments.length; i++) {
        inner[i + 1] = arguments[i].value(frame, run);
      }
    }
    return inner;
  }

  private Object enter(Closure closure, Object[] inner, RunState run) {
    try {
      return run.enter(closure.body, inner);
    } catch (Fault fault) {
      throw fault.through(closure.name(), span);
    }
  }

  private Object call(Object target, Object[] values, RunState run) {
    if (!(target instanceof FunctionValue function)) {
      String message = "this is " + Values.describe(target) + ", which cannot be called";
      throw callee.span.text().equals("batch")
          ? new Fault(
              callee.span, message, "your own `batch` hides `batch()`: give it another name")
          : new Fault(callee.span, message);
    }
    Signature signature = function.signature();
    int[] targets = match(signature);
    boolean inOrder = plainCount == signature.size() && !signature.hasRest();
    Path outer = run.folder;
    try {
      if (folder != null) {
        run.folder = folder;
      }
      // A built-in may take long on a large argument without polling the budget itself.
      if (function instanceof Builtin && values.length > 0 && !(values[0] instanceof Double)) {
        run.poll();
      }
      long charge = run.garbage.charge();
      Object result = function.invoke(inOrder ? values : signature.arrange(targets, values), run);
      run.garbage.afterCall(charge, result);
      return run.counted(result);
    } catch (Refusal refusal) {
      throw Fault.of(spanOfArgumentAtFault(refusal, signature, targets), refusal);
    } catch (Stopped stopped) {
      throw Fault.of(span, stopped);
    } catch (Fault fault) {
      throw fault.through(function.name(), span);
    } finally {
      run.folder = outer;
    }
  }

  private Span spanOfArgumentAtFault(Refusal refusal, Signature signature, int[] targets) {
    int parameter = refusal.argument().map(signature::indexOf).orElse(-1);
    int[] fillers =
        IntStream.range(0, targets.length).filter(i -> targets[i] == parameter).toArray();
    return fillers.length == 1 ? arguments[fillers[0]].span : span;
  }

  /** A copy of this call with each argument wrapped, so that an assertion can record them. */
  public CallCode withArguments(UnaryOperator<Code> wrap) {
    List<Argument> wrapped = new ArrayList<>();
    for (Argument old : declared) {
      wrapped.add(new Argument(old.label(), old.labelSpan(), wrap.apply(old.value())));
    }
    return new CallCode(span, callee, wrapped, folder);
  }

  /** Whether this is the library's {@code range(to)} or {@code range(from, to)}. */
  boolean isPlainRange() {
    return (plainCount == 1 || plainCount == 2) && calls("range");
  }

  /** The variable's slot if this is the library's {@code len} of a variable, and otherwise 0. */
  int measuredSlot() {
    return onlyArgument instanceof Variables.Local local && calls("len") ? local.slot : 0;
  }

  private boolean calls(String name) {
    return callee instanceof Variables.Constant known
        && known.value instanceof Builtin builtin
        && builtin.name().equals(name);
  }

  Object[] argumentValues(Object[] frame, RunState run) {
    return values(arguments, frame, run);
  }

  Object callWith(Object[] values, Object[] frame, RunState run) {
    return call(callee.value(frame, run), values, run);
  }
}
