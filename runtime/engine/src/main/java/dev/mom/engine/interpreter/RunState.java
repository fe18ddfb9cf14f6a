package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.sandbox.DataCache;
import dev.mom.engine.sandbox.DeepStack;
import dev.mom.engine.sandbox.Limits;
import dev.mom.engine.sandbox.Session;
import dev.mom.engine.trace.ContextFactory;
import dev.mom.engine.trace.Tracer;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.syntax.Span;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of one thread while it runs a script: its call depth, its budget, and the tracer if a
 * block is being traced.
 */
public final class RunState implements Context {
  /** Calls and loop rounds between two polls. */
  private static final int TICKS_PER_POLL = 512;

  /** How many calls beyond {@link DeepStack#HOST_CALLS} may ever run on the host's stack. */
  private static final int LEEWAY = 32;

  /** How much deeper the host's stack is used after each switch to the large stack. */
  private static final int BORDER_SHIFT = 8;

  /** Opens runs for code that is called later, such as a schedule. It holds on to no run. */
  private record Opener(Function<String, Object> library) implements ContextFactory {
    @Override
    public Context open(Budget budget, @Nullable Tracer tracer) {
      RunState outer = budget instanceof RunState run ? run : new RunState(Session.bare(), library);
      return new RunState(outer, budget instanceof RunState ? outer.budget : budget, tracer);
    }
  }

  private final Opener opener;
  public final Session session;
  final @Nullable Tracer tracer;
  private final Budget budget;
  final GarbageRefund garbage;
  public Map<String, Object> params = Map.of();

  /** The folder of the script whose call of a built-in is under way. */
  @Nullable Path folder;

  int depth;

  /**
   * The depth from which a call checks the limit on recursion, and moves to a thread with a large
   * stack.
   */
  int slowDepth;

  int ticksUntilPoll = TICKS_PER_POLL;

  /** Whether the run has reserved enough of its memory limit for its garbage to matter. */
  boolean refunds;

  /** See {@link Code#number}. */
  private @Nullable Object nonNumber;

  /** Starts a run. {@code library} gives the value of each of the library's names. */
  public RunState(Session session, Function<String, Object> library) {
    this.opener = new Opener(library);
    this.session = session;
    this.budget = session;
    this.tracer = null;
    this.garbage =
        new GarbageRefund(this, session.limits().bytes() == Limits.NONE ? null : session.memory());
    this.slowDepth = Math.min(DeepStack.HOST_CALLS, session.limits().depth());
  }

  private RunState(RunState outer, Budget budget, @Nullable Tracer tracer) {
    this.opener = outer.opener;
    this.session = outer.session;
    this.budget = budget;
    this.tracer = tracer;
    this.garbage = new GarbageRefund(this, null);
    this.folder = outer.folder;
    this.depth = outer.depth;
    this.slowDepth = outer.slowDepth;
  }

  /** Returns a number as it is. Any other value is saved for {@link #box}, and NaN is returned. */
  double unbox(Object value) {
    if (value instanceof Double number) {
      return number;
    }
    nonNumber = Rope.flat(value, this);
    return Double.NaN;
  }

  /** The value that {@link #unbox} was given. It must be asked for before other code runs. */
  Object box(double number) {
    if (!Double.isNaN(number) || nonNumber == null) {
      return number;
    }
    Object value = nonNumber;
    nonNumber = null;
    return value;
  }

  /** Counts a loop's round or a call. */
  public void tick(Span span) {
    if (--ticksUntilPoll < 0) {
      ticksUntilPoll = TICKS_PER_POLL;
      try {
        budget.poll();
      } catch (Stopped stopped) {
        throw Fault.of(span, stopped);
      }
    }
  }

  /** Runs a function's body one call deeper. */
  Object enter(Code body, Object[] frame) {
    tick(body.span);
    if (depth >= slowDepth) {
      return enterDeep(body, frame);
    }
    depth++;
    try {
      long charge = garbage.charge();
      Object result = body.value(frame, this);
      garbage.afterCall(charge, result);
      return result;
    } finally {
      depth--;
    }
  }

  private Object enterDeep(Code body, Object[] frame) {
    int limit = session.limits().depth();
    if (depth >= limit) {
      throw new Fault(
          null, "the recursion is too deep", "calls may nest at most " + limit + " deep");
    }
    int shallow = slowDepth;
    slowDepth = limit;
    try {
      return session.deepStack().run(() -> enter(body, frame));
    } finally {
      // Move the border, or a loop at exactly this depth would change threads for every call.
      slowDepth = Math.min(Math.min(shallow + BORDER_SHIFT, DeepStack.HOST_CALLS + LEEWAY), limit);
    }
  }

  /** A condition as a {@link Boolean}, or as a {@link Node} if only a run can tell. */
  Object truth(Object value, Span span) {
    if (value instanceof Boolean) {
      return value;
    }
    if (value instanceof Node node && node.isScalar()) {
      return known(node) instanceof Double number ? (Object) (number != 0) : node;
    }
    String problem = "a condition must be true or false, but is " + Values.describe(value);
    throw value instanceof Node || value instanceof Items
        ? new Fault(span, problem, "`all` and `any` reduce a list; `where` chooses entry by entry")
        : new Fault(span, problem);
  }

  /** The value of a condition that cannot be traced, such as a loop's. */
  public boolean holds(Object value, Span span) {
    if (truth(value, span) instanceof Boolean truth) {
      return truth;
    }
    throw new Fault(
        span,
        "this condition is known only during a run",
        "a traced block's loops need constant bounds, and its lists constant lengths",
        "an `if` statement or `where` may depend on such values");
  }

  public ContextFactory evaluator() {
    return opener;
  }

  public Tracer tracer() {
    if (tracer == null) {
      throw new Refusal("this works only in a method, noise or problem block");
    }
    return tracer;
  }

  /** The tracer, for a built-in that has a meaning only in a method block. */
  public Tracer tracerOfMethod(String builtin) {
    if (tracer == null || !tracer.isInMethod()) {
      throw new Refusal("`" + builtin + "` works only in a method block");
    }
    return tracer;
  }

  /** Counts a traced result towards the limit on a graph's size. */
  Object counted(Object result) {
    if (tracer != null && result instanceof Node) {
      tracer.grow();
    }
    return result;
  }

  @Override
  public Object known(Object value) {
    return tracer == null ? value : tracer.known(value);
  }

  @Override
  public Object library(String name) {
    return opener.library().apply(name);
  }

  @Override
  public Context within(Budget other) {
    return opener.open(other, null);
  }

  @Override
  public Object trace(FunctionValue function, Node argument) {
    return Tracer.apply(function, argument, opener, this);
  }

  @Override
  public <T> T onHostThread(Supplier<T> code) {
    return session.deepStack().onHostThread(code);
  }

  @Override
  public void madeFigure(Object figure) {
    session.madeFigure(figure);
  }

  @Override
  public Path fileToRead(String path) {
    return session.files().toRead(folder, path);
  }

  @Override
  public Path fileToWrite(String path) {
    return session.files().toWrite(folder, path);
  }

  @Override
  public Object reuse(List<?> call, boolean isFile, Supplier<Object> make) {
    DataCache data = session.data();
    if (data == null) {
      return make.get();
    }
    List<@Nullable Object> whole = new ArrayList<>(call);
    whole.add(folder);
    return data.get(whole, isFile, make, this);
  }

  @Override
  public void poll() {
    budget.poll();
  }

  @Override
  public void reserve(long bytes) {
    budget.reserve(bytes);
    refunds = refunds || garbage.isWorthFinding();
  }

  @Override
  public int threads() {
    return budget.threads();
  }

  @Override
  public void progress(String task, double fraction) {
    budget.progress(task, fraction);
  }
}
