package dev.mom.engine.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.fault.Faults;
import dev.mom.engine.interpreter.Closure;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.interpreter.Variables;
import dev.mom.engine.sandbox.Session;
import dev.mom.engine.value.None;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.syntax.SyntaxError;
import dev.mom.syntax.parser.Parser;
import dev.mom.work.Pipes;
import dev.mom.work.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Compiles one script and what it imports, and collects their faults. */
public final class Compiler {
  private static final int MOST_FAULTS = 100;
  private static final int DEEPEST_IMPORT = 100;

  private final Parser parser;
  private final Map<String, Object> bindings;
  final RunState run;
  private final FrameLayout top = new FrameLayout(null);
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, Executable.Param> params = new LinkedHashMap<>();
  private final Map<Path, Map<String, Symbol>> exports = new HashMap<>();

  /** The files that are being compiled, outermost first. */
  private final List<Path> open = new ArrayList<>();

  private final List<Span> syntaxErrors = new ArrayList<>();
  private final Set<String> brokenWords = new HashSet<>();

  /** Where to record the script's names for an editor, or null in an ordinary compilation. */
  @Nullable ScriptIndex index;

  private boolean inLibrary;

  /** Set once an import has failed, as the names that it would have given are then unknown. */
  private boolean lacksImport;

  /**
   * Prepares one compilation.
   *
   * @param bindings the host's names
   */
  public Compiler(Parser parser, Map<String, Object> bindings, RunState run) {
    this.parser = parser;
    this.bindings = bindings;
    this.run = run;
  }

  /**
   * Compiles a script, or throws {@link Faults}.
   *
   * @param file where the source came from, if it is a file
   */
  public Executable compile(Source source, @Nullable Path file) {
    Resolver names = new Resolver(this, top, null);
    Code code = file(source, file, names);
    throwIfFaulty();
    return new Executable(code, top.size(), new ArrayList<>(params.values()), names.exports());
  }

  private void throwIfFaulty() {
    if (!faults.isEmpty()) {
      throw new Faults(Fault.inOrder(faults));
    }
  }

  /** Fills an index with a script's faults and names. */
  public void inspect(
      ScriptIndex filled, @Nullable Path file, @Nullable EarlierDefinitions earlier) {
    index = filled;
    file(filled.source(), file, new Resolver(this, top, earlier));
    filled.faults.addAll(faults);
  }

  /** Runs a script with earlier names, shows its expressions' values, and adds its own names. */
  public Object runAfter(EarlierDefinitions earlier, Source source) {
    Resolver names = new Resolver(this, top, earlier);
    Code code = file(source, null, names);
    throwIfFaulty();
    Object[] frame = Executable.newFrame(top.size());
    names.copyEarlierValues(frame);
    try {
      return code.value(frame, run);
    } finally {
      earlier.keep(names.exports(), frame);
    }
  }

  /**
   * A function whose outside values are yet to be given, as they may lead back to it.
   *
   * @param binder takes each name's value
   */
  public record Unbound(Closure function, BiConsumer<String, Object> binder) {}

  /** Compiles the source of one function, which uses the given names beside the library's. */
  public Unbound function(Source source, String doc, List<String> outside) {
    Program program = parser.parse(source, run::poll);
    program.errors().forEach(error -> report(Fault.of(error)));
    throwIfFaulty();
    Resolver names = new Resolver(this, top, null);
    Map<String, Integer> slots = new HashMap<>();
    for (String name : outside) {
      Name declared = new Name(new Span(source, 0, 0), name);
      slots.put(name, names.declare(declared, Symbol.Role.GLOBAL, null));
    }
    FunctionCode code = new StatementCompiler(this, names, null).onlyFunction(program, doc);
    throwIfFaulty();
    Object[] frame = Executable.newFrame(top.size());
    return new Unbound(
        code.value(frame, run),
        (name, value) -> frame[Objects.requireNonNull(slots.get(name))] = value);
  }

  /** The value of one declaration of the library. */
  static Object libraryValue(String name, Source declaration, Parser parser) {
    Compiler compiler = new Compiler(parser, Map.of(), new RunState(Session.bare(), Prelude::get));
    compiler.inLibrary = true;
    Resolver names = new Resolver(compiler, compiler.top, null);
    Code code = compiler.file(declaration, null, names);
    if (!compiler.faults.isEmpty()) {
      throw new IllegalStateException(
          "the library's " + name + " is faulty", compiler.faults.get(0));
    }
    Object[] frame = Executable.newFrame(compiler.top.size());
    code.value(frame, compiler.run);
    return frame[Objects.requireNonNull(names.declared(name)).slot()];
  }

  private Code file(Source source, @Nullable Path file, Resolver names) {
    Program program = parser.parse(source, run::poll);
    for (SyntaxError error : program.errors()) {
      report(Fault.of(error));
      syntaxErrors.add(error.span());
    }
    if (program.isCutShort()) {
      lacksImport = true;
      return new Variables.Constant(new Span(source, 0, 0), None.NONE);
    }
    if (file == null) {
      return new StatementCompiler(this, names, null).file(program);
    }
    open.add(identity(file));
    Path folder = file.getParent() == null ? Path.of("") : file.getParent();
    Code code = new StatementCompiler(this, names, folder).file(program);
    exports.put(open.remove(open.size() - 1), names.exports());
    return code;
  }

  /**
   * Compiles an imported file, and adds its names to the importer's. The code that is returned runs
   * the file, or does nothing if it was imported before.
   */
  Code importFile(Expr.Str path, @Nullable Path folder, Resolver importer) {
    Code code = new Variables.Constant(path.span(), None.NONE);
    try {
      Path file = run.session.files().toRead(folder, path.value());
      Path identity = identity(file);
      if (open.contains(identity) || open.size() == DEEPEST_IMPORT) {
        throw circle(identity);
      }
      if (!exports.containsKey(identity)) {
        String name = folder == null ? path.value() : folder.resolve(path.value()).toString();
        Source source = readImport(file, name);
        if (index != null) {
          index.imported(source, path.span());
        }
        code = file(source, file, new Resolver(this, top, null));
      }
      importer.include(exports.getOrDefault(identity, Map.of()));
    } catch (Refusal refusal) {
      report(Fault.of(path.span(), refusal));
      lacksImport = true;
    }
    return code;
  }

  private Refusal circle(Path file) {
    if (!open.contains(file)) {
      return new Refusal("imports may nest at most " + DEEPEST_IMPORT + " deep");
    }
    StringBuilder chain = new StringBuilder();
    for (Path link : open.subList(open.indexOf(file), open.size())) {
      chain.append(link.getFileName()).append(" imports ");
    }
    return new Refusal("the imports go in a circle", chain.append(file.getFileName()).toString());
  }

  private static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException missing) {
      return file.toAbsolutePath();
    }
  }

  /** A pipe may never answer, so the wait for one keeps to the run's budget. */
  private Source readImport(Path file, String name) {
    if (Files.isRegularFile(file) || Files.isDirectory(file) || !Files.exists(file)) {
      return read(file, name);
    }
    try {
      return read(new ByteArrayInputStream(Pipes.readAll(file, run)), name);
    } catch (IOException e) {
      throw unreadable(name, e.getMessage());
    }
  }

  /** A script's file, under the name that diagnostics call it by. */
  public static Source read(Path file, String name) {
    if (Files.isDirectory(file)) {
      throw unreadable(name, "it is a folder");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, name);
    } catch (NoSuchFileException e) {
      throw unreadable(name, "there is no such file");
    } catch (AccessDeniedException e) {
      throw unreadable(name, "permission denied");
    } catch (IOException e) {
      throw unreadable(name, e.getMessage());
    }
  }

  /** A script's UTF-8 bytes, under the name that diagnostics call it by. */
  public static Source read(InputStream in, String name) {
    try {
      // A UTF-16 unit takes at most 3 bytes, so a source of more bytes is certainly too long.
      int most = 3 * Parser.MAX_SOURCE_LENGTH + 4;
      byte[] bytes = in.readNBytes(most + 1);
      if (bytes.length > most) {
        throw unreadable(name, "it is too large");
      }
      return new Source(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw unreadable(name, "it is not UTF-8 text");
    } catch (IOException e) {
      throw unreadable(name, e.getMessage());
    }
  }

  private static Refusal unreadable(String name, @Nullable String why) {
    return new Refusal("cannot read " + name + ": " + why);
  }

  void report(Fault fault) {
    if (takesMoreFaults() || index != null) {
      faults.add(fault);
    }
  }

  boolean takesMoreFaults() {
    return faults.size() < MOST_FAULTS;
  }

  /** Whether an unknown name may be one that a failed import or statement would have given. */
  boolean mayBeUndefinedByError(String name) {
    return lacksImport || brokenWords.contains(name);
  }

  void noteBroken(Stmt.Broken statement) {
    brokenWords.addAll(statement.words());
    lacksImport |= statement.words().contains("import");
  }

  /**
   * Whether a span is free of syntax errors, so that a line which seems to be missing really is.
   */
  boolean parsedCleanly(Span span) {
    for (Span error : syntaxErrors) {
      if (error.source().equals(span.source())
          && span.start() <= error.start()
          && error.start() <= span.end()) {
        return false;
      }
    }
    return true;
  }

  void tick(Span span) {
    run.tick(span);
  }

  void addParam(Executable.Param param) {
    params.put(param.name(), param);
  }

  /** The value that the host or the library has for a name, or null. */
  @Nullable Object predefined(String name) {
    Object bound = bindings.get(name);
    return bound != null || (name.startsWith("_") && !inLibrary)
        ? bound
        : Prelude.find(name, parser);
  }

  /** Whether another compilation would lack a predefined name, or find another value for it. */
  boolean isOutsidePublicLibrary(String name) {
    return name.startsWith("_") || bindings.get(name) != null;
  }

  List<String> predefinedNames() {
    return Prelude.names(bindings);
  }
}
