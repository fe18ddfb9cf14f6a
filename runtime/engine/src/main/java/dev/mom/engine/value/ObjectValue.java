package dev.mom.engine.value;

import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.Recipe.Form;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result whose fields are computed on first need, and kept.
 *
 * @param <T> the Java object behind it
 */
public sealed class ObjectValue<T> implements HasFields, Storable permits ProblemValue {
  private final ObjectType<T> type;
  private final T content;

  /** Values are immutable, so threads that race here merely compute one twice. */
  private final @Nullable Object[] computed;

  /** It is set before anything else can see the value. */
  @Nullable Supplier<Recipe> origin;

  ObjectValue(ObjectType<T> type, T content) {
    this.type = type;
    this.content = content;
    this.computed = new Object[type.members().size()];
  }

  public ObjectType<T> type() {
    return type;
  }

  public T content() {
    return content;
  }

  @Override
  public List<String> fieldNames() {
    return type.members().stream().map(ObjectType.Member::name).toList();
  }

  @Override
  public @Nullable Object field(String name, Context context) {
    int at = type.indexOf(name);
    return at < 0 ? null : member(at, context);
  }

  /** The member at a position among its type's. */
  public Object member(int at, Context context) {
    Object value = computed[at];
    if (value == null) {
      value = Values.of(type.members().get(at).getter().apply(content, context), context);
      if (!(value instanceof Double) && value instanceof Storable made) {
        made.rememberOrigin(() -> Recipe.of(Form.FIELD, this, type.members().get(at).name()));
      }
      computed[at] = value;
    }
    return value;
  }

  /** This result, or the one that a stored result stands for, which has the real content. */
  public ObjectValue<?> original(Context context) {
    BiFunction<T, Context, ObjectValue<?>> getter = type.original();
    return getter == null ? this : getter.apply(content, context);
  }

  /** What a JSON file of this result holds. */
  public Object document(Context context) {
    if (type.original() != null) {
      return original(context).document(context);
    }
    BiFunction<T, Context, ?> getter = type.document();
    return getter == null ? this : Values.of(getter.apply(content, context), context);
  }

  /** What a LaTeX file of this result holds, if that is not a table of its fields. */
  public Optional<String> latex(Context context) {
    if (type.original() != null) {
      return original(context).latex(context);
    }
    return Optional.ofNullable(type.latex()).map(getter -> getter.apply(content, context));
  }

  /** What printing and saving show: the fields that are not costly and do not refuse. */
  public RecordValue summary(Context context) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < computed.length; at++) {
      ObjectType.Member<T> member = type.members().get(at);
      if (member.shown().test(content)) {
        try {
          fields.put(member.name(), member(at, context));
        } catch (Refusal refused) {
          // Asking for the field by name gives the reason.
        }
      }
    }
    return RecordValue.of(fields);
  }

  @Override
  public void rememberOrigin(Supplier<Recipe> made) {
    if (origin == null
        && (type.storage() == Storage.CALL || type.storage() == Storage.FIELDS_AND_CALL)) {
      origin = made;
    }
  }

  @Override
  public @Nullable Recipe recipe(Context context) {
    if (type.storage() == Storage.OTHER) {
      BiFunction<T, Context, Recipe> own = type.recipe();
      return own == null ? null : own.apply(content, context);
    } else if (type.storage() == Storage.CALL) {
      return origin == null ? null : origin.get();
    } else if (origin == null) {
      return Recipe.of(Form.RESULT, type.name(), allFields(new LinkedHashMap<>(), context));
    }
    List<Object> parts = new ArrayList<>(List.of(type.name()));
    parts.addAll(origin.get().parts());
    return new Recipe(Form.RESULT_OF_CALL, parts);
  }

  /** For a result: which fields it has, which it shows, which are counts, and what is known. */
  @Override
  public Map<String, Object> notes(Context context) {
    if (type.storage() == Storage.OTHER || type.storage() == Storage.CALL) {
      return Map.of();
    }
    Map<String, Object> notes = new LinkedHashMap<>();
    notes.put("names", Recipe.list(fieldNames()));
    notes.put("shown", Recipe.list(summary(context).fieldNames()));
    notes.put("counts", Recipe.list(fieldNames().stream().filter(type::isCount).toList()));
    Map<String, Object> known = new LinkedHashMap<>();
    if (origin == null) {
      allFields(known, context);
      notes.put("refusals", RecordValue.of(known));
      return notes;
    }
    for (int at = 0; at < computed.length; at++) {
      Object value = computed[at];
      // The recipe of such a field would lead back to this result.
      if (value != null && !(value instanceof Storable)) {
        known.put(type.members().get(at).name(), value);
      }
    }
    notes.put("fields", RecordValue.of(known));
    return notes;
  }

  /** Every field that has a value. The message of each other one is put in {@code refusals}. */
  private RecordValue allFields(Map<String, Object> refusals, Context context) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < computed.length; at++) {
      ObjectType.Member<T> member = type.members().get(at);
      try {
        if (member.function() == null && !(member(at, context) instanceof Storable)) {
          fields.put(member.name(), member(at, context));
        }
      } catch (Refusal refused) {
        refusals.put(member.name(), String.valueOf(refused.getMessage()));
      }
    }
    return RecordValue.of(fields);
  }
}
