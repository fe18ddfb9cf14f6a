package dev.mom.engine.value;

import dev.mom.work.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A result whose fields are computed on first need, and kept.
 *
 * @param <T> the Java object behind it
 */
public sealed class ObjectValue<T> implements HasFields permits ProblemValue {
  private final ObjectType<T> type;
  private final T content;

  /** Values are immutable, so threads that race here merely compute one twice. */
  private final @Nullable Object[] computed;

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
      computed[at] = value;
    }
    return value;
  }

  /** What a JSON file of this result holds. */
  public Object document(Context context) {
    BiFunction<T, Context, ?> getter = type.document();
    return getter == null ? this : Values.of(getter.apply(content, context), context);
  }

  /** What a LaTeX file of this result holds, if that is not a table of its fields. */
  public Optional<String> latex(Context context) {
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
}
