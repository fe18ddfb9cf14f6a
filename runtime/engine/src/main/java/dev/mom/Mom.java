package dev.mom;

import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.sandbox.DataCache;
import dev.mom.engine.sandbox.DeepStack;
import dev.mom.engine.sandbox.FileAccess;
import dev.mom.engine.sandbox.Limits;
import dev.mom.engine.storage.ValueReader;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Source;
import dev.mom.syntax.parser.Parser;
import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles and runs scripts. An engine and its scripts and values are safe to share among threads.
 *
 * <pre>{@code
 * try (Mom mom = Mom.builder().timeLimit(Duration.ofSeconds(2)).build()) {
 *   Script script = mom.compile("param kappa = 100; analyze(quadratic(mu: 1, L: kappa), rs_hb)");
 *   double efold = script.run(Map.of("kappa", 1e4)).get("efold").asDouble();
 * }
 * }</pre>
 *
 * Every fault in a script or its data is a {@link MomException}, and leaves the engine working.
 */
public final class Mom implements AutoCloseable {
  final Limits limits;
  final FileAccess files;
  final @Nullable DataCache data;
  final Consumer<Value> printer;
  final Consumer<Value> figureReceiver;
  final Progress progress;
  final BooleanSupplier cancelWhen;
  final AtomicLong cancellations = new AtomicLong();
  private volatile boolean closed;

  final Parser parser = new Parser();
  final Map<String, Object> bindings = new LinkedHashMap<>();
  private final Host host;

  private Mom(Builder builder) {
    limits = new Limits(builder.nanos, builder.bytes, builder.depth, builder.threads);
    FileRule rule = builder.rule;
    files =
        new FileAccess(
            builder.folder, builder.readable, builder.writable, rule == null ? null : rule::locate);
    data = builder.keepData ? new DataCache() : null;
    printer = builder.printer;
    figureReceiver = builder.figureReceiver;
    progress = builder.progress;
    cancelWhen = builder.cancelWhen;
    host = new Host(this);
    builder.bindings.forEach(
        (name, java) -> bindings.put(name, host.enter(run -> host.values.toMom(name, java, run))));
  }

  /** A builder with finite limits, no access to files, and no output. */
  public static Builder builder() {
    return new Builder();
  }

  /** Parses a script and resolves its names. The exception holds every fault that was found. */
  public Script compile(String code) {
    return compile(code, "<script>");
  }

  /** As {@link #compile(String)}, with the name that diagnostics call the script by. */
  public Script compile(String code, String name) {
    return compile(code, name, Map.of());
  }

  /**
   * As {@link #compile(String, String)}, with more names for this script alone. A name that the
   * script uses is read now, and one that it has as a {@code param} at each run.
   *
   * @param names each with whatever {@link #value} takes
   */
  public Script compile(String code, String name, Map<String, ?> names) {
    return compile(() -> new Source(name, code), null, names);
  }

  /** Compiles a UTF-8 file. Its relative paths start from its own folder. */
  public Script compile(Path file) {
    return compile(() -> Compiler.read(file, file.toString()), file, Map.of());
  }

  /** As {@link #compile(String, String, Map)}, for a file's text that is already at hand. */
  public Script compile(String code, Path file, Map<String, ?> names) {
    return compile(() -> new Source(file.toString(), code), file, names);
  }

  /** Compiles the UTF-8 text of a stream, which is read to its end and left open. */
  public Script compile(InputStream code, String name) {
    return compile(() -> Compiler.read(code, name), null, Map.of());
  }

  private Script compile(Supplier<Source> source, @Nullable Path file, Map<String, ?> names) {
    requireOpen();
    return host.enter(
        run -> {
          Map<String, Object> visible =
              names.isEmpty() ? bindings : new ScriptBindings(names, bindings, host, run);
          Source read = source.get();
          return new Script(
              this, new Compiler(parser, visible, run).compile(read, file), names, read.text());
        });
  }

  /** Throws a script's syntax errors, if it has any. Names are not looked up, nor imports read. */
  public void checkSyntax(String code, String name) {
    requireOpen();
    var errors = host.enter(run -> parser.parse(new Source(name, code), run::poll).errors());
    if (!errors.isEmpty()) {
      throw MomException.of(errors.stream().map(Fault::of).toList());
    }
  }

  /** Whether a script stops inside brackets or after an operator, so that more lines may follow. */
  public boolean isUnfinished(String code) {
    return parser.isUnfinished(code);
  }

  /** Compiles and runs a script, and gives the value of its last expression. */
  public Value eval(String code) {
    return compile(code).run();
  }

  /**
   * Checks a saved certificate in exact arithmetic, and says in words what it proves. Throws if the
   * file is malformed, or any claim in it fails.
   */
  public String verify(Path certificate) {
    requireOpen();
    return host.enter(run -> SavedCertificate.verify(certificate, run));
  }

  /** Every name that the library declares or the host has bound, in alphabetical order. */
  public List<String> names() {
    return host.enter(run -> Prelude.names(bindings));
  }

  /** The value of a name that the library declares or the host has bound. */
  public Value get(String name) {
    return host.value(run -> Prelude.get(name, bindings, parser));
  }

  /**
   * The value for a Java object: null, a number, boolean or string, an array of any type, a {@code
   * DoubleBuffer}, a list, a map with string keys, a {@link Value}, or one of {@code
   * java.util.function}'s {@code Function}, {@code ToDoubleFunction} and {@code
   * DoubleUnaryOperator}. Arrays are copied once. A function gets its argument as {@link
   * Value#toJava} gives it.
   */
  public Value value(@Nullable Object java) {
    return java instanceof Value value
        ? new Value(value.content, host)
        : host.value(run -> host.values.toMom("function", java, run));
  }

  /** A matrix of a buffer's remaining numbers, which go row after row. They are copied once. */
  public Value matrix(int rows, int columns, DoubleBuffer entries) {
    if (rows < 0 || columns < 0 || (long) rows * columns != entries.remaining()) {
      throw new IllegalArgumentException(
          entries.remaining() + " numbers do not fill " + rows + " x " + columns);
    }
    return host.value(run -> host.values.matrix(rows, columns, entries, run));
  }

  /**
   * A sparse matrix in compressed sparse row (CSR) form. The arrays are copied.
   *
   * @param rowStarts where each row begins in the other two arrays, and where the last one ends
   * @param columnIndices the column of each entry, counted from 0 and rising within each row
   */
  public Value sparseMatrix(int columns, int[] rowStarts, int[] columnIndices, double[] entries) {
    return host.value(run -> host.values.sparse(columns, rowStarts, columnIndices, entries, run));
  }

  /** A table of named columns, which are lists or arrays of one length. */
  public Value table(Map<String, ?> columns) {
    return table(columns, List.of());
  }

  /** As {@link #table(Map)}, with the columns that {@code dataset} is to take as categories. */
  public Value table(Map<String, ?> columns, List<String> categories) {
    if (!columns.keySet().containsAll(categories)) {
      throw new IllegalArgumentException("each category must be one of the columns");
    }
    return host.value(run -> host.values.table(columns, run).withCategories(categories));
  }

  /** Opens what {@link Value#store} gave. Throws if it is damaged, or from a newer release. */
  public Value restore(StoredValue stored) {
    requireOpen();
    BiFunction<Signature, Object, FunctionValue> hostFunction =
        (signature, code) ->
            new ForeignFunction(host, new ForeignFunction.Callback(signature, (HostFunction) code));
    return host.value(
        run -> new ValueReader(stored.blocks(), stored.functions(), hostFunction, run).read());
  }

  /** A host's code as a function that takes any number of positional arguments. */
  public Value function(String name, HostFunction code) {
    Parameter all = new Parameter("arguments", Kind.ANY, Parameter.Mode.REST, "", "");
    return value(new ForeignFunction.Callback(new Signature(name, List.of(all)), code));
  }

  /** A host's code as a function with the given parameters. */
  public Value function(String name, List<String> parameters, HostFunction code) {
    return value(new ForeignFunction.Callback(signature(name, parameters), code));
  }

  private static Signature signature(String name, List<String> parameters) {
    List<Parameter> declared = new ArrayList<>();
    for (String parameter : parameters) {
      declared.add(Parameter.required(parameter));
    }
    return new Signature(name, declared);
  }

  /** Stops all work that is under way, from any thread. Later work is not affected. */
  public void cancel() {
    cancellations.incrementAndGet();
  }

  /** Stops all work, and refuses to compile or run more scripts. Values can still be read. */
  @Override
  public void close() {
    closed = true;
    cancel();
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the engine is closed");
    }
  }

  /** Settings for an engine. Each limit holds for each run, compilation or call on its own. */
  public static final class Builder {
    private long nanos = Duration.ofMinutes(1).toNanos();
    private long bytes = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 2);
    private int depth = Limits.USUAL_DEPTH;

    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Path folder;
    private final List<Path> readable = new ArrayList<>();
    private final List<Path> writable = new ArrayList<>();
    private @Nullable FileRule rule;
    private boolean keepData;
    private final Map<String, @Nullable Object> bindings = new LinkedHashMap<>();
    private Consumer<Value> printer = value -> {};
    private Consumer<Value> figureReceiver = printer;
    private Progress progress = (task, fraction) -> {};
    private BooleanSupplier cancelWhen = () -> false;

    private Builder() {}

    /** The longest that a run may take. The default is a minute. */
    public Builder timeLimit(Duration limit) {
      require(!limit.isNegative() && !limit.isZero(), "the time limit must be positive");
      nanos = limit.compareTo(Duration.ofNanos(Limits.NONE)) < 0 ? limit.toNanos() : Limits.NONE;
      return this;
    }

    /**
     * The most live data that a run may hold. The default is 1 GiB, or half the heap if that is
     * less. Live data is measured on the heap that the run shares with its host, by a collection,
     * once the run has allocated this much.
     */
    public Builder memoryLimit(long limitInBytes) {
      require(limitInBytes > 0, "the memory limit must be positive");
      bytes = limitInBytes;
      return this;
    }

    /** How deep calls may nest, up to 100,000. The default is 20,000. */
    public Builder recursionLimit(int calls) {
      require(
          calls > 0 && calls <= DeepStack.MOST_CALLS,
          "the recursion limit must be from 1 to 100,000");
      depth = calls;
      return this;
    }

    /** How many threads a run may use. The default is one for each processor. */
    public Builder threads(int count) {
      require(count > 0, "there must be at least one thread");
      threads = count;
      return this;
    }

    /** For scripts that the user wrote: no limit on time or memory, and access to every file. */
    public Builder trusted() {
      nanos = Limits.NONE;
      bytes = Limits.NONE;
      return files((path, writing) -> path);
    }

    /**
     * Keeps the data files that scripts read, and the datasets and problems made from them, for
     * later runs, as long as there is memory. A change to a file then goes unnoticed.
     */
    public Builder keepData() {
      keepData = true;
      return this;
    }

    /** Lets a rule decide which files scripts may use, instead of the granted folders. */
    public Builder files(FileRule hostRule) {
      rule = hostRule;
      return this;
    }

    /** Lets scripts read and import the files in a folder and below it. */
    public Builder allowRead(Path granted) {
      readable.add(granted);
      return this;
    }

    /** Lets scripts read, make and replace the files in a folder and below it. */
    public Builder allowWrite(Path granted) {
      writable.add(granted);
      return allowRead(granted);
    }

    /**
     * Where relative paths start in a script that is not a file. The default is the first granted
     * folder, or else the working directory.
     */
    public Builder folder(Path start) {
      folder = start;
      return this;
    }

    /** Gives scripts a name for whatever {@link Mom#value} takes. It hides the library's. */
    public Builder bind(String name, @Nullable Object value) {
      bindings.put(name, value);
      return this;
    }

    /** Gives scripts a function. It is called on the thread that started the run. */
    public Builder function(String name, List<String> parameters, HostFunction code) {
      return bind(name, new ForeignFunction.Callback(signature(name, parameters), code));
    }

    /** Receives each printed value, on the thread that started the run. */
    public Builder onPrint(Consumer<Value> receiver) {
      printer = receiver;
      return this;
    }

    /** Receives each figure as it is made, whether or not the script prints or saves it. */
    public Builder onFigure(Consumer<Value> receiver) {
      figureReceiver = receiver;
      return this;
    }

    /** Follows long tasks. */
    public Builder onProgress(Progress receiver) {
      progress = receiver;
      return this;
    }

    /**
     * A condition that cancels work. It is asked often, and from any thread. If it throws, the work
     * stops, and its caller gets that exception as it is.
     */
    public Builder cancelWhen(BooleanSupplier condition) {
      cancelWhen = condition;
      return this;
    }

    public Mom build() {
      return new Mom(this);
    }

    private static void require(boolean holds, String message) {
      if (!holds) {
        throw new IllegalArgumentException(message);
      }
    }
  }
}
