package dev.mom.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.mom.Diagnostic;
import dev.mom.MomException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fault as other languages catch it. Its members are the first diagnostic's parts. */
@ExportLibrary(InteropLibrary.class)
final class MomError extends AbstractTruffleException {
  private static final long serialVersionUID = 1;

  private final ExceptionType type;
  private final boolean incomplete;
  private final transient @Nullable SourceSection section;
  private final transient Map<String, Object> members = new LinkedHashMap<>();

  MomError(String message) {
    super(message, CallSite.current());
    type = ExceptionType.RUNTIME_ERROR;
    incomplete = false;
    section = null;
    members.put("reason", "error");
  }

  MomError(MomException failure, ExceptionType type, @Nullable Source source, MomContext context) {
    super(String.valueOf(failure.getMessage()).replaceFirst("^error: ", ""), CallSite.current());
    Diagnostic first = failure.diagnostics().get(0);
    this.type = failure.reason() == MomException.Reason.ERROR ? type : ExceptionType.RUNTIME_ERROR;
    incomplete =
        this.type == ExceptionType.PARSE_ERROR
            && source != null
            && context.mom.isUnfinished(source.getCharacters().toString());
    section = first.place().map(place -> section(place, source)).orElse(null);
    members.put("reason", failure.reason().name().toLowerCase(Locale.ROOT));
    members.put("hints", new StringArray(first.hints()));
    first.place().ifPresent(place -> members.put("line", place.line()));
    first.place().ifPresent(place -> members.put("column", place.column()));
  }

  /** The place may be in an import or an earlier script, whose text is not at hand. */
  private static SourceSection section(Diagnostic.Place place, @Nullable Source source) {
    if (source != null
        && place.source().equals(source.getPath() == null ? source.getName() : source.getPath())
        && place.end() <= source.getLength()
        && place.line() <= source.getLineCount()
        && place.lineText().contentEquals(source.getCharacters(place.line()))) {
      return source.createSection(place.start(), place.end() - place.start());
    }
    return Source.newBuilder(MomLanguage.ID, "", place.source())
        .content(Source.CONTENT_NONE)
        .build()
        .createSection(place.line(), place.column(), place.line(), place.column());
  }

  @ExportMessage
  ExceptionType getExceptionType() {
    return type;
  }

  @ExportMessage
  boolean isExceptionIncompleteSource() {
    return incomplete;
  }

  @ExportMessage
  boolean hasSourceLocation() {
    return section != null;
  }

  @ExportMessage(name = "getSourceLocation")
  SourceSection section() throws UnsupportedMessageException {
    if (section == null) {
      throw UnsupportedMessageException.create();
    }
    return section;
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMembers(boolean includeInternal) {
    return new StringArray(List.copyOf(members.keySet()));
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberReadable(String name) {
    return members.containsKey(name);
  }

  @ExportMessage
  @TruffleBoundary
  Object readMember(String name) throws UnknownIdentifierException {
    Object member = members.get(name);
    if (member == null) {
      throw UnknownIdentifierException.create(name);
    }
    return member;
  }
}
