package dev.mom.engine.builtin;

import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.Parameter.Mode;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Storable;
import dev.mom.engine.value.Values;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function that is written in Java. Argument checks and the manual both read its declaration. */
public final class Builtin extends FunctionValue {
  /** A built-in's code. It may return whatever {@link Values#of} takes, and may refuse. */
  public interface Body {
    @Nullable Object run(Call call);
  }

  /** A script, and how its value prints. */
  public record Example(String code, String result) {}

  private final Signature signature;
  private final String doc;
  private final List<Example> examples;
  private final Parameter[] parameters;
  private final @Nullable Object[] defaults;
  private final Body body;
  private final @Nullable Supplier<ObjectType<?>> result;
  private final Kind resultKind;
  private final @Nullable String reusedWith;
  private final boolean readsFile;

  private Builtin(Builder builder, Body body) {
    this.signature = new Signature(builder.name, builder.parameters);
    this.doc = builder.doc;
    this.examples = List.copyOf(builder.examples);
    this.parameters = builder.parameters.toArray(new Parameter[0]);
    this.defaults = builder.defaults.toArray();
    this.body = body;
    this.result = builder.result;
    this.resultKind = builder.resultKind;
    this.reusedWith = builder.reusedWith;
    this.readsFile = builder.readsFile;
  }

  public static Builder named(String name) {
    return new Builder(name);
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public String doc() {
    return doc;
  }

  /** The type of every result, if one is declared. */
  public @Nullable ObjectType<?> result() {
    return result == null ? null : result.get();
  }

  /** The kind of every result, which is {@link Kind#ANY} unless one is declared. */
  public Kind resultKind() {
    return resultKind;
  }

  public List<Example> examples() {
    return examples;
  }

  @Override
  public Object invoke(@Nullable Object[] arguments, Context context) {
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = parameters[i];
      Object argument = arguments[i];
      if (argument == null || (argument == None.NONE && parameter.mode() == Mode.OPTIONAL)) {
        arguments[i] = defaults[i];
      } else if (argument instanceof Object[] rest) {
        for (int j = 0; j < rest.length; j++) {
          rest[j] = checked(parameter.name(), parameter.kind(), rest[j], context);
        }
      } else {
        arguments[i] = checked(parameter.name(), parameter.kind(), argument, context);
      }
    }
    Call call = new Call(this, arguments, context);
    return reusedWith != null && call.has(reusedWith)
        ? reuse(call, arguments)
        : run(call, arguments);
  }

  private Object run(Call call, @Nullable Object[] arguments) {
    Object result = Values.of(body.run(call), call.context());
    // A function of an object has one argument more, and its caller knows the object.
    if ((result instanceof ObjectValue<?> || result instanceof NoiseValue)
        && arguments.length == parameters.length) {
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof FunctionValue function) {
          arguments[i] = function.detached();
        }
      }
      ((Storable) result).rememberOrigin(() -> Recipe.call(this, arguments));
    }
    return result;
  }

  private Object reuse(Call call, @Nullable Object[] arguments) {
    List<@Nullable Object> whole = new ArrayList<>(Arrays.asList(arguments));
    whole.add(this);
    return call.context().reuse(whole, readsFile, () -> run(call, arguments));
  }

  /** The argument, if it is of this kind. Refuses any other. */
  public Object checked(String parameter, Kind kind, Object argument, Context context) {
    if (kind.accepts(argument)) {
      return argument;
    }
    Object known = context.known(argument);
    if (kind.accepts(known)) {
      return known;
    }
    ListValue.refuseBadCell(known);
    String got = known instanceof Double ? Values.brief(known) : Values.describe(known);
    if (known instanceof ListValue list && (kind == Kind.VECTOR || kind == Kind.MATRIX)) {
      got += firstMisfit(list, kind == Kind.VECTOR ? Kind.NUMBER : Kind.VECTOR);
    }
    String problem =
        "`" + parameter + "` of " + name() + " must be " + kind.wantedOf(known) + ", but is " + got;
    throw known instanceof Boolean && kind == Kind.NUMERIC
        ? Refusal.ofArgument(
            parameter, problem, "`==` takes two lists as a whole; for each entry, `a - b == 0`")
        : Refusal.ofArgument(parameter, problem);
  }

  /** Words that name a list's first item of the wrong kind, or nothing if there is none. */
  private static String firstMisfit(ListValue list, Kind wanted) {
    for (int i = 0; i < list.size(); i++) {
      if (!wanted.accepts(list.get(i))) {
        return " whose item " + i + " is " + Values.describe(list.get(i));
      }
    }
    return "";
  }

  /** Collects the parts of a declaration. Calling {@link #body} finishes it. */
  public static final class Builder {
    private final String name;
    private String doc = "";
    private @Nullable Supplier<ObjectType<?>> result;
    private Kind resultKind = Kind.ANY;
    private @Nullable String reusedWith;
    private boolean readsFile;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<@Nullable Object> defaults = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();

    private Builder(String name) {
      this.name = name;
    }

    public Builder doc(String text) {
      doc = text;
      return this;
    }

    /** A parameter that must be given. */
    public Builder param(String parameter, Kind kind, String text) {
      return add(new Parameter(parameter, kind, Mode.REQUIRED, "", text), null);
    }

    /** A parameter that may be left out or be none. {@link Call#has} tells. */
    public Builder optional(String parameter, Kind kind, String text) {
      return add(new Parameter(parameter, kind, Mode.OPTIONAL, "", text), null);
    }

    /** A parameter with a default: a Java number, a boolean, a string or any other value. */
    public Builder optional(String parameter, Kind kind, Object fallback, String text) {
      Object value = fallback instanceof Number number ? (Object) number.doubleValue() : fallback;
      return add(new Parameter(parameter, kind, Mode.OPTIONAL, Values.brief(value), text), value);
    }

    /** A parameter that takes all further positional arguments, for {@link Call#rest}. */
    public Builder rest(String parameter, Kind kind, String text) {
      return add(new Parameter(parameter, kind, Mode.REST, "", text), null);
    }

    private Builder add(Parameter parameter, @Nullable Object fallback) {
      parameters.add(parameter);
      defaults.add(fallback);
      return this;
    }

    /** Declares the type of every result, whose fields the manual and editors then know. */
    public Builder returns(Supplier<ObjectType<?>> type) {
      result = type;
      return this;
    }

    /** Declares the kind of every result, for the type checkers of hosts' languages. */
    public Builder returns(Kind kind) {
      resultKind = kind;
      return this;
    }

    /**
     * Lets a host cache the result and reuse it for an equal call, but only if this argument is
     * given.
     */
    public Builder reusedWith(String parameter) {
      reusedWith = parameter;
      return this;
    }

    /** A parameter that names a file to read. A host may keep what was read. */
    public Builder file(String parameter, String text) {
      readsFile = true;
      return param(parameter, Kind.STRING, text).reusedWith(parameter);
    }

    public Builder example(String code, String result) {
      examples.add(new Example(code, result));
      return this;
    }

    public Builtin body(Body body) {
      return new Builtin(this, body);
    }
  }
}
