package dev.mom.engine.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fields and functions of one type of result, such as an analysis, declared once in a static
 * initializer. A getter may return whatever {@link Values#of} takes, and may refuse.
 *
 * @param <T> the Java object behind each such result
 */
public final class ObjectType<T> {
  /**
   * One field or function.
   *
   * @param shown whether printing and saving include it, for a given result
   * @param count whether it counts something, and so is whole
   * @param function the function, if it is one
   */
  public record Member<T>(
      String name,
      String doc,
      Predicate<T> shown,
      boolean count,
      BiFunction<T, Context, ?> getter,
      @Nullable FunctionValue function) {}

  /** How the objects of a type are stored. */
  public enum Storage {
    /** As the call that made it, which is repeated on opening. */
    CALL,
    /** As all its fields. It keeps nothing alive that it was made from. */
    FIELDS,
    /** As the fields that are shown or were read, and the call, which computes any other. */
    FIELDS_AND_CALL,
    /** By a recipe of the type's own, or else not at all. */
    OTHER
  }

  private final String name;
  private Storage storage = Storage.FIELDS_AND_CALL;
  private @Nullable BiFunction<T, Context, Recipe> recipe;
  private @Nullable BiFunction<T, Context, ObjectValue<?>> original;
  private final List<Member<T>> members = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private @Nullable BiFunction<T, Context, ?> document;
  private @Nullable BiFunction<T, Context, String> latex;

  /** A type with a name such as "analysis". */
  public ObjectType(String name) {
    this.name = name;
  }

  /** Adds a field that printing shows, unless it refuses. */
  public ObjectType<T> field(String field, String doc, BiFunction<T, Context, ?> getter) {
    return add(new Member<>(field, doc, self -> true, false, getter, null));
  }

  /** Adds a field that is computed only when it is asked for by name. */
  public ObjectType<T> costlyField(String field, String doc, BiFunction<T, Context, ?> getter) {
    return add(new Member<>(field, doc, self -> false, false, getter, null));
  }

  /** Makes printing and saving show the field just added only for some results. */
  public ObjectType<T> shownIf(Predicate<T> shown) {
    Member<T> last = members.remove(members.size() - 1);
    return add(new Member<>(last.name(), last.doc(), shown, last.count(), last.getter(), null));
  }

  /** Marks the field just added as a count, which a host may take as an integer. */
  public ObjectType<T> asCount() {
    int at = members.size() - 1;
    Member<T> last = members.get(at);
    members.set(at, new Member<>(last.name(), last.doc(), last.shown(), true, last.getter(), null));
    return this;
  }

  /** Adds a function, which gets the object after its last argument: a built-in's "self". */
  public ObjectType<T> function(FunctionValue function) {
    return function(function, self -> self);
  }

  /** Adds a function whose "self" is made once for each object, so that it can keep its work. */
  public ObjectType<T> function(FunctionValue function, Function<T, Object> selfOf) {
    return add(
        new Member<>(
            function.name(),
            function.doc(),
            self -> false,
            false,
            (self, context) -> new BoundFunction(function, selfOf.apply(self)),
            function));
  }

  /** Makes a JSON file of such a result hold this document, and not the fields that are shown. */
  public ObjectType<T> savedAs(BiFunction<T, Context, ?> getter) {
    document = getter;
    return this;
  }

  /** Makes a LaTeX file of such a result hold this text, and not a table of its fields. */
  public ObjectType<T> typesetAs(BiFunction<T, Context, String> getter) {
    latex = getter;
    return this;
  }

  public ObjectType<T> storedAs(Storage how) {
    storage = how;
    return this;
  }

  /** Stores such an object by a recipe that is read off its content. */
  public ObjectType<T> storedAs(BiFunction<T, Context, Recipe> getter) {
    recipe = getter;
    return storedAs(Storage.OTHER);
  }

  /** For results that were opened from stored data: how to compute the original again. */
  public ObjectType<T> standsFor(BiFunction<T, Context, ObjectValue<?>> getter) {
    original = getter;
    return this;
  }

  @Nullable BiFunction<T, Context, ObjectValue<?>> original() {
    return original;
  }

  Storage storage() {
    return storage;
  }

  @Nullable BiFunction<T, Context, Recipe> recipe() {
    return recipe;
  }

  @Nullable BiFunction<T, Context, String> latex() {
    return latex;
  }

  @Nullable BiFunction<T, Context, ?> document() {
    return document;
  }

  private ObjectType<T> add(Member<T> member) {
    positions.put(member.name(), members.size());
    members.add(member);
    return this;
  }

  /** A result of this type. */
  public ObjectValue<T> of(T content) {
    return new ObjectValue<>(this, content);
  }

  public String name() {
    return name;
  }

  public List<Member<T>> members() {
    return members;
  }

  public @Nullable Member<T> member(String member) {
    return positions.containsKey(member) ? members.get(indexOf(member)) : null;
  }

  public boolean isCount(String field) {
    Member<T> member = member(field);
    return member != null && member.count();
  }

  /** A member's position, or -1. */
  public int indexOf(String member) {
    return positions.getOrDefault(member, -1);
  }
}
