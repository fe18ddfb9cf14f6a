package dev.mom.engine.compiler;

import dev.mom.engine.compiler.Symbol.Role;
import dev.mom.engine.construct.EquationCode;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.interpreter.Rope;
import dev.mom.engine.interpreter.Variables;
import dev.mom.engine.library.measure.AnalysisFields;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.syntax.parser.SyntaxHints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the scopes of one file while it is compiled, and finds the slot or the value that each name
 * stands for.
 */
final class Resolver {
  private final Compiler compiler;
  private final Map<String, Symbol> imported = new LinkedHashMap<>();
  private final Map<String, Symbol> topLevel = new LinkedHashMap<>();

  /** Innermost first. */
  private final Deque<Map<String, Symbol>> scopes = new ArrayDeque<>();

  /** The top level's names, which a function may use above their definition. */
  private final Map<String, Symbol> predeclared = new HashMap<>();

  /** The functions among them. These hide the library's names even above their definition. */
  private final Map<String, Symbol> predeclaredFunctions = new HashMap<>();

  private final Deque<FrameLayout> layouts = new ArrayDeque<>();

  /** For each method or noise block, the order of its lines. */
  final Map<FrameLayout, SequenceOrderCheck> lineOrders = new HashMap<>();

  /** The design block that is being compiled. */
  @Nullable DesignCompiler design;

  /** What the scripts before this one have defined, if it is one of a series. */
  private final @Nullable EarlierDefinitions earlier;

  /** The values of the earlier definitions that this script uses, by their slots in its frame. */
  private final Map<Integer, Object> copies = new HashMap<>();

  Resolver(Compiler compiler, FrameLayout top, @Nullable EarlierDefinitions earlier) {
    this.earlier = earlier;
    this.compiler = compiler;
    layouts.push(top);
    scopes.push(imported);
    scopes.push(topLevel);
  }

  FrameLayout layout() {
    return layouts.element();
  }

  boolean atTopLevel() {
    return scopes.size() == 2;
  }

  void openScope() {
    scopes.push(new LinkedHashMap<>());
  }

  void closeScope() {
    scopes.pop();
  }

  void openFunction() {
    layouts.push(new FrameLayout(layout()));
    openScope();
  }

  void closeFunction() {
    closeScope();
    layouts.pop();
  }

  /** Reports a fault, and returns placeholder code so that compiling can go on. */
  Code error(Span span, String message, String... hints) {
    compiler.report(new Fault(span, message, hints));
    return new Variables.Constant(span, None.NONE);
  }

  void report(@Nullable Fault fault) {
    if (fault != null) {
      compiler.report(fault);
    }
  }

  void predeclare(Name name, @Nullable Signature signature, boolean isFunction) {
    if (!predeclared.containsKey(name.text())) {
      Symbol symbol = newSymbol(name, Role.GLOBAL, signature);
      predeclared.put(name.text(), symbol);
      if (isFunction) {
        predeclaredFunctions.put(name.text(), symbol);
      }
    }
  }

  private Symbol newSymbol(Name name, Role role, @Nullable Signature signature) {
    return new Symbol(role, name.span(), layout(), layout().newSlot(), null, signature);
  }

  /** Declares a name in the innermost scope, and gives its slot. */
  int declare(Name name, Role role, @Nullable Signature signature) {
    Symbol symbol = atTopLevel() && role == Role.LET ? predeclared.get(name.text()) : null;
    symbol = symbol != null ? symbol : newSymbol(name, role, signature);
    add(name, symbol);
    return symbol.slot();
  }

  void declareParameter(Name name, Role role, int position) {
    add(name, new Symbol(role, name.span(), layout(), position + 1, null, null));
  }

  private void add(Name name, Symbol symbol) {
    Symbol first = scopes.element().put(name.text(), symbol);
    if (compiler.index != null && !name.text().equals(DesignCompiler.ON_TRIAL)) {
      compiler.index.names.put(
          name.span(), new ScriptIndex.Referent(name.text(), name.span(), null));
    }
    if (first != null) {
      error(
          name.span(),
          "`" + name.text() + "` is already defined, on line " + first.span().line(),
          first.role() == Role.VAR
              ? "to change it, write `" + name.text() + " = ...`"
              : "a name is bound once; a `var` can be assigned again");
    }
  }

  /** Declares a name that a method or noise block has without defining it, such as {@code k}. */
  void provide(String name, Span block, Role role, @Nullable Object constant) {
    scopes.element().put(name, new Symbol(role, block, layout(), 0, constant, null));
  }

  void include(Map<String, Symbol> names) {
    imported.putAll(names);
  }

  /** The names that a file which imports this one gets. */
  Map<String, Symbol> exports() {
    Map<String, Symbol> all = new LinkedHashMap<>(imported);
    all.putAll(topLevel);
    return all;
  }

  /** What the script has declared under a name so far. */
  @Nullable Symbol declared(String name) {
    for (Map<String, Symbol> scope : scopes) {
      Symbol symbol = scope.get(name);
      if (symbol != null) {
        return symbol;
      }
    }
    return fromEarlierScript(name);
  }

  private @Nullable Symbol fromEarlierScript(String name) {
    EarlierDefinitions.Kept kept = earlier == null ? null : earlier.get(name);
    if (kept == null || (!layout().isTopLevel() && predeclaredFunctions.containsKey(name))) {
      return null;
    }
    Symbol old = kept.symbol();
    FrameLayout top = layouts.getLast();
    Symbol copy = new Symbol(old.role(), old.span(), top, top.newSlot(), null, old.signature());
    imported.put(name, copy);
    copies.put(copy.slot(), kept.value());
    return copy;
  }

  void copyEarlierValues(Object[] frame) {
    copies.forEach((slot, value) -> frame[slot] = value);
  }

  /** Whether this script is an entry in a series, whose expressions show their values. */
  boolean echoes() {
    return earlier != null;
  }

  boolean parsedCleanly(Span span) {
    return compiler.parsedCleanly(span);
  }

  /** Records a use of a name, if the script is being indexed for an editor. */
  void indexUse(String name, Span use) {
    if (compiler.index != null) {
      compiler.index.names.put(use, referent(name, use));
      indexScope(use);
    }
  }

  void indexScope(Span place) {
    ScriptIndex index = compiler.index;
    if (index != null && index.watches(place)) {
      Set<String> all = new LinkedHashSet<>(namesInScope());
      all.addAll(layout().isTopLevel() ? Set.of() : new TreeSet<>(predeclared.keySet()));
      all.remove(DesignCompiler.ON_TRIAL);
      all.forEach(name -> index.visible.add(referent(name, place)));
    }
  }

  private ScriptIndex.Referent referent(String name, Span use) {
    Object measure = designThatMayBring(name) == null ? null : AnalysisFields.TYPE.member(name);
    Symbol symbol = measure == null ? find(name, use) : null;
    if (symbol == null || symbol.role() == Role.CONSTANT) {
      return new ScriptIndex.Referent(name, null, symbol == null ? measure : symbol.constant());
    }
    boolean isCopy = symbol.owner().isTopLevel() && copies.containsKey(symbol.slot());
    Object copy = isCopy ? copies.get(symbol.slot()) : null;
    return new ScriptIndex.Referent(
        name, symbol.span(), copy == null ? null : Rope.flat(copy, compiler.run));
  }

  private List<String> namesInScope() {
    List<String> all = new ArrayList<>();
    scopes.forEach(scope -> all.addAll(scope.keySet()));
    all.addAll(design == null ? List.of() : design.suggestions());
    all.addAll(earlier == null ? List.of() : earlier.names());
    all.addAll(compiler.predefinedNames());
    return all;
  }

  /**
   * The enclosing design block, if the name could be one of the measures or parameters that it puts
   * in scope.
   */
  @Nullable DesignCompiler designThatMayBring(String name) {
    if (design == null) {
      return null;
    }
    for (Map<String, Symbol> scope : scopes) {
      if (scope.containsKey(name)) {
        return null;
      } else if (scope.containsKey(DesignCompiler.ON_TRIAL)) {
        break;
      }
    }
    return design.mayBring(name) ? design : null;
  }

  /** What a name stands for here, or null. */
  @Nullable Symbol find(String name, Span use) {
    Symbol symbol = declared(name);
    boolean inFunction = !layout().isTopLevel();
    if (symbol == null && inFunction) {
      symbol = predeclaredFunctions.get(name);
    }
    if (symbol != null) {
      return symbol;
    }
    Object value = compiler.predefined(name);
    if (value != null) {
      return new Symbol(Role.CONSTANT, use, layout(), 0, value, null);
    }
    return inFunction ? predeclared.get(name) : null;
  }

  /** The code that reads a name. */
  Code read(String name, Span span) {
    Symbol symbol = find(name, span);
    if (symbol == null) {
      return unknown(name, span);
    } else if (symbol.constant() != null) {
      if (compiler.isOutsidePublicLibrary(name) && declared(name) == null) {
        layout().useConstant(name, symbol.constant());
      }
      return new Variables.Constant(span, symbol.constant());
    } else if (symbol.role() == Role.DIMENSION) {
      return EquationCode.dimension(span);
    } else if (symbol.role() == Role.SEQUENCE) {
      return error(span, "`" + name + "` is a sequence", "name a step, as in `" + name + "[k]`");
    } else if (symbol.role() == Role.GLOBAL && !layout().isTopLevel()) {
      layout().useGlobal(name, symbol.slot());
      return new Variables.Global(span, symbol.slot());
    }
    Code local = new Variables.Local(span, layout().slotFor(name, symbol.owner(), symbol.slot()));
    return symbol.role() == Role.SCHEDULED ? new EquationCode.Scheduled(local, name) : local;
  }

  Code unknown(String name, Span span, String... otherwise) {
    Symbol later = predeclared.get(name);
    if (later != null) {
      return error(
          span, "`" + name + "` is used before its definition, on line " + later.span().line());
    }
    if (compiler.mayBeUndefinedByError(name)) {
      return new Variables.Constant(span, None.NONE);
    }
    String message = "unknown name `" + name + "`";
    String foreignKeyword = SyntaxHints.forName(name);
    if (foreignKeyword != null) {
      return error(span, message, foreignKeyword);
    }
    List<String> candidates = compiler.takesMoreFaults() ? namesInScope() : List.of();
    String[] guess = Suggestions.hints(name, candidates);
    if (otherwise.length > 0) {
      return error(span, message, guess.length > 0 ? guess : otherwise);
    }
    String advice = UnknownNameHints.about(name);
    return error(
        span, message, advice == null ? guess : Suggestions.hints(name, candidates, advice));
  }
}
