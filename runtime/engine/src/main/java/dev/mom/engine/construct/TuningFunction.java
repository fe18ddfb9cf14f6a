package dev.mom.engine.construct;

import dev.mom.engine.interpreter.Closure;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningSource;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A declared tuning with the arguments that it has been given so far. */
final class TuningFunction extends FunctionValue implements TuningSource, HasFields {

  private final TuningSignature definition;
  private final Closure body;

  /** The tuning as it was declared, unless this is that one. */
  private final @Nullable TuningFunction declared;

  /** The further arguments, at their declared positions. */
  private final @Nullable Object[] given;

  private final CurvatureArguments curvature;
  private final @Nullable String boundName;

  TuningFunction(TuningSignature definition, Closure body) {
    this(
        definition,
        body,
        null,
        new Object[definition.roles.length],
        CurvatureArguments.UNKNOWN,
        null);
  }

  private TuningFunction(
      TuningSignature definition,
      Closure body,
      @Nullable TuningFunction declared,
      @Nullable Object[] given,
      CurvatureArguments curvature,
      @Nullable String boundName) {
    this.definition = definition;
    this.body = body;
    this.declared = declared;
    this.given = given;
    this.curvature = curvature;
    this.boundName = boundName;
  }

  TuningFunction named(String name) {
    return new TuningFunction(definition, body, declared(), given, curvature, name);
  }

  private TuningFunction declared() {
    return declared == null ? this : declared;
  }

  /** This tuning with the arguments that a recipe holds. */
  TuningFunction with(RecordValue arguments) {
    @Nullable Object[] further = given.clone();
    for (int at : definition.further) {
      further[at] = arguments.get(definition.names.get(at));
    }
    CurvatureArguments known = curvature;
    for (int which = 0; which < CurvatureArguments.NAMES.size(); which++) {
      Object argument = arguments.get(CurvatureArguments.NAMES.get(which));
      known = argument == null ? known : known.with(which, argument);
    }
    return new TuningFunction(definition, body, declared(), further, known, null);
  }

  @Override
  public Recipe recipe(Context context) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    fieldNames().forEach(name -> arguments.put(name, field(name, context)));
    for (int which = 0; which < CurvatureArguments.NAMES.size(); which++) {
      if (curvature.has(which)) {
        arguments.put(CurvatureArguments.NAMES.get(which), curvature.get(which));
      }
    }
    return declared == null
        ? Recipe.of(Recipe.Form.DECLARED_TUNING, body)
        : Recipe.of(Recipe.Form.PARTIAL_TUNING, declared, RecordValue.of(arguments));
  }

  @Override
  public Map<String, Object> notes(Context context) {
    return boundName == null ? Map.of() : Map.of(NAME, boundName);
  }

  @Override
  public Signature signature() {
    return definition.accepted;
  }

  @Override
  public Signature declaration() {
    return definition.declared;
  }

  @Override
  public String doc() {
    return body.doc();
  }

  @Override
  public String category() {
    return "tuning";
  }

  @Override
  public String name() {
    if (boundName != null) {
      return boundName;
    }
    List<String> parts = new ArrayList<>();
    boolean skipped = false;
    for (int at : definition.further) {
      Object argument = given[at];
      skipped |= argument == null;
      if (argument != null) {
        parts.add((skipped ? definition.names.get(at) + ": " : "") + Values.brief(argument));
      }
    }
    for (int which = 0; which < CurvatureArguments.NAMES.size(); which++) {
      if (curvature.has(which)) {
        parts.add(
            CurvatureArguments.NAMES.get(which) + ": " + Wording.number(curvature.get(which)));
      }
    }
    return body.name() + (parts.isEmpty() ? "" : "(" + String.join(", ", parts) + ")");
  }

  @Override
  public Object invoke(@Nullable Object[] arguments, Context context) {
    Object[] positional = (Object[]) Objects.requireNonNull(arguments[0]);
    ProblemValue problem =
        positional.length > 0 && positional[0] instanceof ProblemValue first ? first : null;
    int[] further = definition.further;
    @Nullable Object[] more = given.clone();
    int next = problem == null ? 0 : 1;
    for (int i = 0; i < further.length; i++) {
      Object byName = arguments[1 + i];
      boolean byPosition = next < positional.length && given[further[i]] == null;
      if (byPosition && byName != null) {
        throw new Refusal(body.name() + " got `" + definition.names.get(further[i]) + "` twice");
      } else if (byPosition || byName != null) {
        more[further[i]] = byPosition ? positional[next++] : byName;
      }
    }
    if (next < positional.length) {
      throw new Refusal(
          body.name() + " has no parameter left for " + Values.brief(positional[next]),
          "give it a problem first, or mu, L or kappa by name");
    }
    CurvatureArguments known = curvature;
    for (int which = 0; which < CurvatureArguments.NAMES.size(); which++) {
      Object argument = arguments[1 + further.length + which];
      known = argument == null ? known : known.with(which, argument);
    }
    return new TuningFunction(definition, body, declared(), more, known, boundName)
        .resolve(problem, CurvatureArguments.UNKNOWN, false, (RunState) context);
  }

  @Override
  public TuningValue on(@Nullable ProblemValue problem, Context context) {
    return (TuningValue) resolve(problem, CurvatureArguments.UNKNOWN, true, (RunState) context);
  }

  /**
   * Evaluates the tuning's body. Returns this function itself if mu or L is still unknown and, as
   * {@code isFinal} is false, a problem may yet supply it.
   *
   * @param outer the values that a tuning which is defined by this one was given by name
   */
  private Object resolve(
      @Nullable ProblemValue problem, CurvatureArguments outer, boolean isFinal, RunState run) {
    CurvatureArguments named = curvature.isUnknown() ? outer : curvature;
    CurvatureArguments known = named.completed(problem, definition.needsMu, definition.needsL, run);
    boolean mayWait = problem == null && !isFinal;
    @Nullable Object[] arguments = given.clone();
    for (int at : definition.further) {
      if (arguments[at] == null && definition.isRequired(at)) {
        throw new Refusal(
            body.name() + " needs the argument `" + definition.names.get(at) + "`",
            "it is declared as " + definition.declared);
      }
    }
    for (int at = 0; at < arguments.length; at++) {
      int role = definition.roles[at];
      if (role >= 0 && known.has(role)) {
        arguments[at] = known.get(role);
      }
      boolean missing = role >= 0 && !known.has(role);
      if (missing && mayWait && (definition.isRequired(at) || named.isUnknown())) {
        return this;
      }
      if (role >= 0 && definition.isRequired(at)) {
        require(role, known, problem);
      }
    }
    Object[] complete = body.withDefaults(arguments, run);
    Object result = body.invoke(complete, run);
    if (result instanceof TuningFunction inner) {
      result = inner.resolve(problem, named, isFinal, run);
    }
    if (result instanceof TuningFunction || (mayWait && result instanceof WrappedTuning)) {
      return this;
    } else if (result instanceof TuningSource source) {
      return source.on(problem, run).madeBy(this, new RecordValue(definition.names, complete));
    }
    throw new Refusal(
        "the tuning " + body.name() + " gives " + Values.describe(result),
        "it must give a method with its parameters filled in, such as gd(alpha: 1 / L)");
  }

  private void require(int role, CurvatureArguments known, @Nullable ProblemValue problem) {
    if (role != CurvatureArguments.L && known.mu() == 0) {
      throw new Refusal(
          body.name() + " needs mu above 0, but mu is 0",
          "add a ridge to the problem, or take a tuning that needs only L, such as"
              + " nesterov_convex");
    }
    if (role != CurvatureArguments.MU && known.smoothness() == 0) {
      throw new Refusal(body.name() + " needs L above 0, but L is 0");
    }
    if (!known.has(role)) {
      String lacking =
          role == CurvatureArguments.L || known.has(CurvatureArguments.MU) ? "L" : "mu";
      throw new Refusal(
          body.name()
              + " needs "
              + lacking
              + (problem == null ? "" : ", which is not known for " + problem.name()),
          problem == null
              ? "give it a problem, or values by name, as in " + body.name() + "(mu: 1, L: 100)"
              : "state it in the problem, or by name, as in "
                  + body.name()
                  + "("
                  + lacking
                  + ": 1)");
    }
  }

  @Override
  public List<String> fieldNames() {
    List<String> names = new ArrayList<>();
    for (int at : definition.further) {
      if (given[at] != null) {
        names.add(definition.names.get(at));
      }
    }
    return names;
  }

  @Override
  public @Nullable Object field(String name, Context context) {
    int at = definition.names.indexOf(name);
    return at >= 0 && given[at] != null ? given[at] : on(null, context).field(name, context);
  }
}
