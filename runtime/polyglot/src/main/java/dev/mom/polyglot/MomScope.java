package dev.mom.polyglot;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.Source;
import dev.mom.Script;
import dev.mom.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A context's bindings: the library, and in front of it what the host has put and what scripts have
 * defined. JavaScript knows it as {@code mom}.
 */
@ExportLibrary(InteropLibrary.class)
final class MomScope extends MomObject {
  private static final String EVAL = "eval";
  private static final String VERIFY = "verify";

  private final Map<String, Value> own = new ConcurrentHashMap<>();
  private final Map<String, Object> builtIns = new ConcurrentHashMap<>();
  private volatile @Nullable Set<String> library;

  MomScope(MomContext context) {
    super(context);
  }

  void checkSyntax(Source source) {
    String name = source.getPath() == null ? source.getName() : source.getPath();
    context.guarded(
        source,
        ExceptionType.PARSE_ERROR,
        () -> {
          context.mom.checkSyntax(source.getCharacters().toString(), name);
          return source;
        });
  }

  @TruffleBoundary
  Object eval(Source source) {
    context.countStatement();
    String code = source.getCharacters().toString();
    String path = source.getPath();
    Script script =
        context.guarded(
            source,
            ExceptionType.PARSE_ERROR,
            () ->
                path == null
                    ? context.mom.compile(code, source.getName(), own)
                    : context.mom.compile(code, Path.of(path), own));
    Value result =
        context.guarded(
            source,
            ExceptionType.RUNTIME_ERROR,
            () -> script.execution().onDefinition(own::put).run(Map.of()));
    return MomValue.of(result, context);
  }

  /** {@code mom.eval(code, {n: 6})}, which sets params and leaves no definitions behind. */
  private Value evalWithParams(List<Value> arguments) {
    if (arguments.isEmpty()
        || arguments.size() > 2
        || (arguments.size() == 2 && arguments.get(1).type() != Value.Type.RECORD)) {
      throw new MomError("eval takes a script, and then perhaps an object of its params");
    }
    Map<String, Value> params = new HashMap<>();
    for (Value record : arguments.subList(1, arguments.size())) {
      params.putAll(record.asRecord());
    }
    return context.guarded(
        null,
        ExceptionType.RUNTIME_ERROR,
        () -> context.mom.compile(arguments.get(0).asString(), "<eval>", own).run(params));
  }

  /** The engine reads whatever file its host names, so the context's rule is asked first. */
  private String verify(Value path) {
    try {
      Path file = new ContextFiles(context.env).locate(Path.of(path.asString()), false);
      return context.guarded(null, ExceptionType.RUNTIME_ERROR, () -> context.mom.verify(file));
    } catch (SecurityException refused) {
      throw new MomError("cannot read " + path.asString() + ": " + refused.getMessage());
    }
  }

  private Set<String> library() {
    Set<String> names = library;
    if (names == null) {
      names = new HashSet<>(context.mom.names());
      names.addAll(List.of(EVAL, VERIFY));
      library = names;
    }
    return names;
  }

  @Override
  List<String> names() {
    Set<String> all = new TreeSet<>(library());
    all.addAll(own.keySet());
    return List.copyOf(all);
  }

  @Override
  boolean has(String name) {
    return own.containsKey(name) || library().contains(name);
  }

  @Override
  Object member(String name) {
    Value defined = own.get(name);
    if (defined != null) {
      return MomValue.of(defined, context);
    }
    Object known = builtIns.get(name);
    if (known == null) {
      known = context.export(() -> builtIn(name));
      builtIns.put(name, known);
    }
    return known;
  }

  private Value builtIn(String name) {
    return switch (name) {
      case EVAL -> context.mom.function(EVAL, this::evalWithParams);
      case VERIFY -> context.mom.function(VERIFY, List.of("path"), path -> verify(path.get(0)));
      default -> context.mom.get(name);
    };
  }

  @Override
  String text() {
    return "mom";
  }

  @ExportMessage
  boolean isScope() {
    return true;
  }

  @ExportMessage
  boolean isMemberModifiable(String name) {
    return isMemberReadable(name);
  }

  @ExportMessage
  boolean isMemberInsertable(String name) {
    return !isMemberReadable(name) && !isMemberInvocable(name);
  }

  @ExportMessage
  @TruffleBoundary
  void writeMember(String name, Object value) {
    own.put(
        name,
        context.guarded(
            null,
            ExceptionType.RUNTIME_ERROR,
            () -> context.mom.value(new ForeignValues(context).toJava(name, value))));
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberRemovable(String name) {
    return own.containsKey(name);
  }

  @ExportMessage
  @TruffleBoundary
  void removeMember(String name) throws UnknownIdentifierException {
    if (own.remove(name) == null) {
      throw UnknownIdentifierException.create(name);
    }
  }
}
