package dev.mom.engine.value;

import dev.mom.method.Tuning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method with its parameters filled in. Its fields are the arguments that it was made from. */
public final class TuningValue implements TuningSource, HasFields {
  private final Tuning tuning;
  private final Signature method;
  private final Object[] arguments;
  private final @Nullable TuningSource source;
  private final @Nullable RecordValue sourceArguments;
  private final @Nullable String name;
  private final @Nullable TuningValue libraryCall;

  /** Takes over the array, which has a value for each of the method's parameters. */
  public TuningValue(Tuning tuning, Signature method, Object[] arguments) {
    this(tuning, method, arguments, null, null, null, null);
  }

  private TuningValue(
      Tuning tuning,
      Signature method,
      Object[] arguments,
      @Nullable TuningSource source,
      @Nullable RecordValue sourceArguments,
      @Nullable String name,
      @Nullable TuningValue libraryCall) {
    this.tuning = tuning;
    this.method = method;
    this.arguments = arguments;
    this.source = source;
    this.sourceArguments = sourceArguments;
    this.name = name;
    this.libraryCall = libraryCall;
  }

  public Tuning tuning() {
    return tuning;
  }

  /** The name of the method as it was called, such as "heavy_ball". */
  public String methodName() {
    return method.name();
  }

  /** The method's arguments, with defaults filled in. A schedule is a function. */
  public RecordValue arguments() {
    List<String> names = new ArrayList<>();
    for (Parameter parameter : method.parameters()) {
      names.add(parameter.name());
    }
    return new RecordValue(names, arguments);
  }

  /** As in {@code nesterov}, {@code rhb(0.9)} or {@code gd(alpha: 0.1)}. */
  @Override
  public String name() {
    return name != null ? name : source != null ? source.name() : call();
  }

  /** The call that makes this tuning, less the arguments that have their default. */
  public String call() {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = method.parameters().get(i);
      String text = Values.brief(arguments[i]);
      if (!text.equals(parameter.defaultText())) {
        parts.add(parameter.name() + ": " + text);
      }
    }
    return method.name() + "(" + String.join(", ", parts) + ")";
  }

  @Override
  public TuningValue on(@Nullable ProblemValue problem, Context context) {
    return this;
  }

  /** The same under the name that a script has bound it to. */
  public TuningValue named(String newName) {
    return new TuningValue(
        tuning, method, arguments, source, sourceArguments, newName, libraryCall);
  }

  /** This tuning as the result of a declared one, whose name and arguments it takes on. */
  public TuningValue madeBy(TuningSource declared, RecordValue declaredArguments) {
    return new TuningValue(
        tuning, method, arguments, declared, declaredArguments, null, libraryCall);
  }

  /** This tuning as the result of a method that is defined by another. */
  public TuningValue calledAs(Signature alias, Object[] aliasArguments) {
    return new TuningValue(tuning, alias, aliasArguments, null, null, null, libraryCall);
  }

  /** This tuning as the result of one of the library's methods, whose name a script may hide. */
  public TuningValue fromLibrary() {
    return new TuningValue(tuning, method, arguments, source, sourceArguments, name, this);
  }

  /** The call of a library method that this tuning comes down to, or null if there is none. */
  public @Nullable TuningValue libraryCall() {
    return libraryCall;
  }

  @Override
  public List<String> fieldNames() {
    List<String> names = new ArrayList<>(arguments().fieldNames());
    if (sourceArguments != null) {
      names.addAll(sourceArguments.fieldNames());
    }
    return names.stream().distinct().toList();
  }

  @Override
  public @Nullable Object field(String field, Context context) {
    int at = method.indexOf(field);
    if (at >= 0) {
      return arguments[at];
    }
    return sourceArguments == null ? null : sourceArguments.get(field);
  }
}
