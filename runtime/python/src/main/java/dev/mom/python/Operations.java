package dev.mom.python;

import dev.mom.Diagnostic;
import dev.mom.HostFunction;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.StoredValue;
import dev.mom.Value;
import dev.mom.tools.Notebook;
import dev.mom.tools.Topic;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out Python's requests. {@code _tags.py} has the same letter for each operation. */
final class Operations {
  private static final byte CALL = 'C';
  private static final byte FIELD = 'F';
  private static final byte FIELDS = 'K';
  private static final byte SIZE = 'Z';
  private static final byte ITEM = 'I';
  private static final byte CONTENTS = 'V';
  private static final byte SUMMARY = 'U';
  private static final byte SHOW = 'S';
  private static final byte HTML = 'H';
  private static final byte NAMES = 'L';
  private static final byte GET = 'G';
  private static final byte NAME = 'N';
  private static final byte DOC = 'D';
  private static final byte STUB = 'T';
  private static final byte COMPILE = 'M';
  private static final byte COMPILE_FILE = 'O';
  private static final byte PARAMS = 'P';
  private static final byte RUN = 'R';
  private static final byte ARGUMENTS = 'A';
  private static final byte ANSWER = 'W';
  private static final byte EQUAL = '=';
  private static final byte HASH = '#';
  private static final byte STORE = '>';
  private static final byte RESTORE = '<';
  private static final byte FAILED = 'w';
  private static final byte NOTEBOOK = 'B';
  private static final byte CELL = 'E';
  private static final byte VERIFY = 'v';

  /** The field does not exist. Python raises {@code AttributeError} for this alone. */
  static final class MissingField extends RuntimeException {
    private static final long serialVersionUID = 1;
    final MomException failure;

    MissingField(MomException failure) {
      super(null, null, false, false);
      this.failure = failure;
    }
  }

  private Operations() {}

  /** The result, as {@link ReplyWriter#write} takes it. */
  static @Nullable Object perform(RequestReader request, PythonThread thread) {
    return switch (request.operation) {
      case CALL -> request.value().callNamed(request.positional(), request.named());
      case FIELD -> field(request.value(), request.text);
      case ARGUMENTS -> arguments(thread.pendingCall().arguments);
      case FAILED -> {
        thread.pendingCall().failed = true;
        yield null;
      }
      case ANSWER -> {
        thread.pendingCall().answer = request.value();
        yield null;
      }
      case FIELDS -> request.value().fields();
      case SIZE -> request.value().size();
      case ITEM -> request.value().get(request.next(Double.class).intValue());
      case CONTENTS -> request.value();
      case SUMMARY -> request.value().summary();
      case SHOW -> request.value().toString();
      case HTML -> request.value().toHtml();
      case NAMES -> request.mom.names();
      case GET -> request.mom.get(request.text);
      case NAME -> request.value().declaration().name();
      case DOC -> Stubs.doc(Topic.of("", request.value()));
      case STUB -> Stubs.definition(request.text, Topic.of("", request.value()));
      case COMPILE -> request.mom.compile(request.text);
      case COMPILE_FILE -> request.mom.compile(Path.of(request.text));
      case PARAMS ->
          request.next(Script.class).params().stream()
              .map(param -> List.of(param.name(), param.defaultText()))
              .toList();
      case RUN -> request.next(Script.class).run(request.named());
      case VERIFY -> request.mom.verify(Path.of(request.text));
      case NOTEBOOK -> new Notebook(request.mom);
      case CELL -> Cells.run(request);
      case EQUAL -> request.mom.value(request.value().isEqualTo(request.value()));
      case HASH -> request.value().hash();
      case STORE -> {
        StoredValue stored = request.value().store();
        yield List.of(stored.blocks(), stored.functions());
      }
      case RESTORE ->
          request.mom.restore(
              new StoredValue(
                  request.nextList(ByteBuffer.class), request.nextList(HostFunction.class)));
      default -> throw new IllegalArgumentException("no operation " + (char) request.operation);
    };
  }

  /** A list, or a record if the arguments go by name. */
  private static Object arguments(List<Value> given) {
    return given.size() == 1 && given.get(0).isNamedArguments() ? given.get(0) : given;
  }

  private static Object field(Value owner, String name) {
    Value field;
    try {
      field = owner.get(name);
    } catch (MomException failure) {
      throw owner.has(name) ? failure : new MissingField(failure);
    }
    boolean isInteger =
        field.type() == Value.Type.NUMBER && field.asDouble() % 1 == 0 && owner.isCount(name);
    return isInteger ? (Object) field.asDouble() : field;
  }

  /** A fault's kind, message and diagnostics. */
  static List<?> described(String kind, MomException failure) {
    return Arrays.asList(
        kind, failure.getMessage(), failure.diagnostics().stream().map(Operations::parts).toList());
  }

  private static List<?> parts(Diagnostic fault) {
    List<?> place =
        fault
            .place()
            .<List<?>>map(at -> List.of(at.source(), at.line(), at.column()))
            .orElse(List.of());
    return List.of(fault.message(), fault.hints(), place);
  }
}
