package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.work.Refusal;
import dev.mom.work.Stopped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what stands after a dot. */
public final class FieldAccess {
  private static final int MOST_LISTED = 30;

  private FieldAccess() {}

  /** A field or column. Refuses one that the value does not have. */
  public static Object get(Object target, String name, Context context) {
    if (target instanceof Vector list && list.size() == 0) {
      // A comprehension that has kept no record is a table too.
      return list;
    }
    Object value = target instanceof HasFields owner ? owner.field(name, context) : null;
    if (value != null) {
      return value;
    }
    List<String> names =
        target instanceof HasFields owner ? owner.allFieldNames(context) : List.of();
    String noun = target instanceof Table ? "column" : "field";
    throw missing(Values.describe(target), noun, name, names);
  }

  /** Says that an owner has no field or column of this name, but only the others. */
  public static Refusal missing(String owner, String noun, String name, List<String> names) {
    String message = owner + " has no " + noun + " `" + name + "`";
    if (names.isEmpty() || names.size() > MOST_LISTED) {
      return new Refusal(message, Suggestions.hints(name, names));
    }
    String all = "its " + noun + (names.size() == 1 ? " is " : "s are ") + Wording.and(names);
    return new Refusal(message, Suggestions.hints(name, names, all));
  }

  public static final class Read extends Code {
    private final Code target;
    private final Name name;

    /** Where the field was in the last type of result that was read here. */
    private record Slot(ObjectType<?> type, int position) {}

    private @Nullable Slot last;

    public Read(Span span, Code target, Name name) {
      super(span);
      this.target = target;
      this.name = name;
    }

    @Override
    public Object value(Object[] frame, RunState run) {
      Object owner = target.value(frame, run);
      try {
        if (owner instanceof ObjectValue<?> result) {
          Slot slot = last;
          if (slot == null || slot.type() != result.type()) {
            slot = new Slot(result.type(), result.type().indexOf(name.text()));
            last = slot;
          }
          if (slot.position() >= 0) {
            return result.member(slot.position(), run);
          }
        }
        return get(owner, name.text(), run);
      } catch (Refusal | Stopped failure) {
        throw Fault.of(name.span(), failure);
      } catch (Fault fault) {
        throw fault.through(name.text(), name.span());
      }
    }
  }
}
