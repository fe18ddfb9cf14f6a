package dev.mom.engine.value;

import dev.mom.analysis.GmmForm;
import dev.mom.engine.message.Wording;
import dev.mom.method.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A method with its parameters filled in. Its fields are the arguments that it was made from. A
 * tuning in the GMM family also has alpha, beta and nu, unless its own arguments have those names.
 */
public final class TuningValue implements TuningSource, HasFields, Storable {
  public static final List<String> GMM_FIELDS = List.of("alpha", "beta", "nu");

  private final Tuning tuning;
  private final FunctionValue method;
  private final Object[] arguments;
  private final boolean inLibrary;
  private final @Nullable TuningSource source;
  private final @Nullable RecordValue sourceArguments;
  private final @Nullable String name;

  /** If the method is defined as a call of another method, the tuning that this call gave. */
  private final @Nullable TuningValue base;

  /**
   * Takes over the array, which has a value for each of the method's parameters.
   *
   * @param inLibrary whether the method is the library's, whose name a script may hide
   */
  public TuningValue(Tuning tuning, FunctionValue method, Object[] arguments, boolean inLibrary) {
    this(tuning, method, arguments, inLibrary, null, null, null, null);
  }

  private TuningValue(
      Tuning tuning,
      FunctionValue method,
      Object[] arguments,
      boolean inLibrary,
      @Nullable TuningSource source,
      @Nullable RecordValue sourceArguments,
      @Nullable String name,
      @Nullable TuningValue base) {
    this.base = base;
    this.inLibrary = inLibrary;
    this.tuning = tuning;
    this.method = method;
    this.arguments = arguments;
    this.source = source;
    this.sourceArguments = sourceArguments;
    this.name = name;
  }

  public Tuning tuning() {
    return tuning;
  }

  public FunctionValue method() {
    return method;
  }

  /** The name of the method as it was called, such as "heavy_ball". */
  public String methodName() {
    return method.name();
  }

  /** Whether the method is one that the library keeps to itself, and a script cannot name. */
  public boolean hasPrivateMethod() {
    return inLibrary && method.name().startsWith("_");
  }

  /** The method's name for a label. The library's private {@code _item} goes by {@code item}. */
  public String methodLabel() {
    return inLibrary ? Wording.withoutUnderscore(methodName()) : methodName();
  }

  /** The method's arguments, with defaults filled in. A schedule is a function. */
  public RecordValue arguments() {
    List<String> names = new ArrayList<>();
    for (Parameter parameter : method.signature().parameters()) {
      names.add(parameter.name());
    }
    return new RecordValue(names, arguments);
  }

  /** The argument of one of the method's parameters, or null if it has no such parameter. */
  public @Nullable Object argument(String parameter) {
    int at = method.signature().indexOf(parameter);
    return at < 0 ? null : arguments[at];
  }

  /** As in {@code nesterov}, {@code rhb(0.9)} or {@code gd(alpha: 0.1)}. */
  @Override
  public String name() {
    return name != null ? name : source != null ? source.name() : call();
  }

  /** The call that makes this tuning, less the arguments that have their default. */
  public String call() {
    return call(Values::brief);
  }

  /** The same call, with each argument written by the given function. */
  public String call(Function<Object, String> write) {
    return call(method.signature(), arguments, write);
  }

  /** The call of a method with these arguments, less those that have their default. */
  public static String call(Signature method, Object[] arguments, Function<Object, String> write) {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = method.parameters().get(i);
      String text = write.apply(arguments[i]);
      if (!isDefault(arguments[i], text, parameter.defaultText())) {
        parts.add(parameter.name() + ": " + text);
      }
    }
    return method.name() + "(" + String.join(", ", parts) + ")";
  }

  private static boolean isDefault(Object argument, String text, String defaultText) {
    if (argument instanceof Double number && defaultText.matches("[0-9.]+(e-?[0-9]+)?")) {
      return number == Double.parseDouble(defaultText);
    }
    return text.equals(defaultText);
  }

  @Override
  public TuningValue on(@Nullable ProblemValue problem, Context context) {
    return this;
  }

  /** The same under the name that a script has bound it to. */
  public TuningValue named(String newName) {
    return new TuningValue(
        tuning, method, arguments, inLibrary, source, sourceArguments, newName, base);
  }

  /** This tuning as the result of a declared one, whose name and arguments it takes on. */
  public TuningValue madeBy(TuningSource declared, RecordValue declaredArguments) {
    return new TuningValue(
        tuning, method, arguments, inLibrary, declared, declaredArguments, null, base);
  }

  /** This tuning as the result of a method that is defined by another. */
  public TuningValue calledAs(
      FunctionValue alias, Object[] aliasArguments, boolean aliasInLibrary) {
    return new TuningValue(tuning, alias, aliasArguments, aliasInLibrary, null, null, null, this);
  }

  /** The call of a library method that this tuning comes down to, or null if there is none. */
  public @Nullable TuningValue libraryCall() {
    return inLibrary ? this : base == null ? null : base.libraryCall();
  }

  @Override
  public List<String> fieldNames() {
    List<String> names = new ArrayList<>(arguments().fieldNames());
    if (sourceArguments != null) {
      names.addAll(sourceArguments.fieldNames());
    }
    if (base != null) {
      names.addAll(base.fieldNames());
    }
    return names.stream().distinct().toList();
  }

  @Override
  public List<String> allFieldNames(Context context) {
    List<String> names = new ArrayList<>(fieldNames());
    if (!names.containsAll(GMM_FIELDS) && GmmForm.of(tuning, context).isPresent()) {
      names.addAll(GMM_FIELDS);
    }
    return names.stream().distinct().toList();
  }

  @Override
  public @Nullable Object field(String field, Context context) {
    Object argument = argument(field);
    if (argument != null) {
      return argument;
    }
    Object value = sourceArguments == null ? null : sourceArguments.get(field);
    if (value != null || base != null) {
      return value != null ? value : Objects.requireNonNull(base).field(field, context);
    }
    GmmForm form = GMM_FIELDS.contains(field) ? GmmForm.of(tuning, context).orElse(null) : null;
    if (form == null) {
      return null;
    }
    return field.equals("alpha") ? form.alpha() : field.equals("beta") ? form.beta() : form.nu();
  }

  @Override
  public Recipe recipe(Context context) {
    return Recipe.call(method, arguments);
  }

  @Override
  public Map<String, Object> notes(Context context) {
    Map<String, Object> notes = new LinkedHashMap<>();
    if (name != null || source != null) {
      notes.put(NAME, name());
    }
    if (sourceArguments != null) {
      notes.put("fields", sourceArguments);
    }
    return notes;
  }
}
