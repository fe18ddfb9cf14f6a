package dev.mom.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import dev.mom.Declaration;
import dev.mom.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value as other languages see it: a list is an array, and fields and columns are members. */
@ExportLibrary(InteropLibrary.class)
final class MomValue extends MomObject {
  final Value value;
  private final Value.Type type;
  private @Nullable Declaration declaration;

  private MomValue(Value value, MomContext context) {
    super(context);
    this.value = value;
    this.type = value.type();
  }

  static Object of(Value value, MomContext context) {
    return switch (value.type()) {
      case NUMBER -> value.asDouble();
      case BOOLEAN -> value.asBoolean();
      case STRING -> value.asString();
      default -> new MomValue(value, context);
    };
  }

  /** The function's declaration, which each call with named arguments looks into. */
  Declaration declaration() {
    Declaration known = declaration;
    if (known == null) {
      known = value.declaration();
      declaration = known;
    }
    return known;
  }

  private <T> T guarded(Supplier<T> work) {
    return context.guarded(null, ExceptionType.RUNTIME_ERROR, work);
  }

  /** Leaves out fields that are costly or refuse, as callers read all that is listed. */
  @Override
  List<String> names() {
    return guarded(() -> value.summary().fields().stream().filter(this::has).toList());
  }

  @Override
  boolean has(String name) {
    return value.has(name);
  }

  @Override
  Object member(String name) {
    return context.export(() -> value.get(name));
  }

  @Override
  String text() {
    return guarded(value::toString);
  }

  @ExportMessage
  @Override
  boolean hasMembers() {
    return type != Value.Type.NONE;
  }

  @ExportMessage
  boolean isNull() {
    return type == Value.Type.NONE;
  }

  @ExportMessage
  boolean hasArrayElements() {
    return type == Value.Type.VECTOR
        || type == Value.Type.MATRIX
        || type == Value.Type.TABLE
        || type == Value.Type.LIST;
  }

  @ExportMessage
  @TruffleBoundary
  long getArraySize() throws UnsupportedMessageException {
    if (!hasArrayElements()) {
      throw UnsupportedMessageException.create();
    }
    return value.size();
  }

  @ExportMessage
  @TruffleBoundary
  boolean isArrayElementReadable(long index) {
    return hasArrayElements() && index >= 0 && index < value.size();
  }

  @ExportMessage
  @TruffleBoundary
  Object readArrayElement(long index)
      throws InvalidArrayIndexException, UnsupportedMessageException {
    if (index >= getArraySize() || index < 0) {
      throw InvalidArrayIndexException.create(index);
    }
    // A vector's entry can neither fail nor take long.
    return type == Value.Type.VECTOR
        ? (Object) value.get((int) index).asDouble()
        : context.export(() -> value.get((int) index));
  }

  @ExportMessage(name = "isArrayElementModifiable")
  @ExportMessage(name = "isArrayElementInsertable")
  boolean isArrayElementWritable(long index) {
    return false;
  }

  /**
   * Throws Mom's own error, as JavaScript would ignore an unsupported write and go on with the old
   * entry.
   */
  @ExportMessage
  @TruffleBoundary
  @SuppressWarnings("DoNotCallSuggester") // Truffle calls it.
  void writeArrayElement(long index, Object item) {
    throw new MomError("Mom's lists cannot be changed; change a copy");
  }

  @ExportMessage
  boolean isExecutable() {
    return type == Value.Type.FUNCTION;
  }

  @ExportMessage
  @TruffleBoundary
  Object execute(Object[] arguments, @Bind Node site) throws UnsupportedMessageException {
    if (!isExecutable()) {
      throw UnsupportedMessageException.create();
    }
    return CallSite.at(
        site, () -> context.export(() -> new ForeignValues(context).call(this, arguments)));
  }
}
