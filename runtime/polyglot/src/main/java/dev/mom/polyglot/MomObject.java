package dev.mom.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import java.util.List;

/** What Mom's values and its scope share: a language, a text, and members that may be called. */
@ExportLibrary(InteropLibrary.class)
abstract class MomObject implements TruffleObject {
  final MomContext context;

  MomObject(MomContext context) {
    this.context = context;
  }

  /** The members to list. */
  abstract List<String> names();

  abstract boolean has(String name);

  /** A member that this {@link #has}. */
  abstract Object member(String name);

  abstract String text();

  @ExportMessage
  final boolean hasLanguage() {
    return true;
  }

  @ExportMessage
  final Class<? extends TruffleLanguage<?>> getLanguage() {
    return MomLanguage.class;
  }

  @ExportMessage
  @TruffleBoundary
  final Object toDisplayString(boolean allowSideEffects) {
    return text();
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  final Object getMembers(boolean includeInternal) throws UnsupportedMessageException {
    if (!hasMembers()) {
      throw UnsupportedMessageException.create();
    }
    return new StringArray(names());
  }

  @ExportMessage
  @TruffleBoundary
  final boolean isMemberReadable(String name) {
    return hasMembers() && has(name);
  }

  @ExportMessage
  @TruffleBoundary
  final Object readMember(String name, @Bind Node site) throws UnknownIdentifierException {
    if (!isMemberReadable(name)) {
      throw UnknownIdentifierException.create(name);
    }
    return CallSite.at(site, () -> member(name));
  }

  /** JavaScript invokes {@code toString} to show an object. */
  @ExportMessage
  @TruffleBoundary
  final boolean isMemberInvocable(String name) {
    return isMemberReadable(name)
        ? member(name) instanceof MomValue function && function.isExecutable()
        : hasMembers() && name.equals("toString");
  }

  /**
   * Reports a member that is not a function as unsupported, so that a Java interface's getter reads
   * it instead.
   */
  @ExportMessage
  @TruffleBoundary
  final Object invokeMember(String name, Object[] arguments, @Bind Node site)
      throws UnknownIdentifierException, UnsupportedMessageException {
    if (!isMemberReadable(name) && isMemberInvocable(name)) {
      return text();
    }
    if (readMember(name, site) instanceof MomValue function) {
      return function.execute(arguments, site);
    }
    throw UnsupportedMessageException.create();
  }
}
