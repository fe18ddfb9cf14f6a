package dev.mom.engine.interpreter;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.Symbol.Role;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Words;
import dev.mom.syntax.Habits;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of one file, as its code is compiled from top to bottom. */
final class Resolver {
  private final Compiler compiler;
  private final Map<String, Symbol> imported = new LinkedHashMap<>();
  private final Map<String, Symbol> topLevel = new LinkedHashMap<>();

  /** Innermost first. */
  private final Deque<Map<String, Symbol>> scopes = new ArrayDeque<>();

  /** The top level's names, which a function may use above their definition. */
  private final Map<String, Symbol> announced = new HashMap<>();

  /** The functions among them, which even hide the library's names from above. */
  private final Map<String, Symbol> announcedFunctions = new HashMap<>();

  private final Deque<FrameLayout> layouts = new ArrayDeque<>();

  /** The design block that is being compiled. */
  @Nullable DesignCompiler design;

  Resolver(Compiler compiler, FrameLayout top) {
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

  /** Reports a fault, and gives code to stand in for what has it. */
  Code error(Span span, String message, String... hints) {
    compiler.report(new Fault(span, message, hints));
    return new Variables.Constant(span, None.NONE);
  }

  void report(@Nullable Fault fault) {
    if (fault != null) {
      compiler.report(fault);
    }
  }

  void announce(Name name, @Nullable Signature signature, boolean isFunction) {
    if (!announced.containsKey(name.text())) {
      Symbol symbol = newSymbol(name, Role.GLOBAL, signature);
      announced.put(name.text(), symbol);
      if (isFunction) {
        announcedFunctions.put(name.text(), symbol);
      }
    }
  }

  private Symbol newSymbol(Name name, Role role, @Nullable Signature signature) {
    return new Symbol(role, name.span(), layout(), layout().newSlot(), null, signature);
  }

  /** Declares a name in the innermost scope, and gives its slot. */
  int declare(Name name, Role role, @Nullable Signature signature) {
    Symbol symbol = atTopLevel() && role == Role.LET ? announced.get(name.text()) : null;
    symbol = symbol != null ? symbol : newSymbol(name, role, signature);
    add(name, symbol);
    return symbol.slot();
  }

  void declareParameter(Name name, Role role, int position) {
    add(name, new Symbol(role, name.span(), layout(), position + 1, null, null));
  }

  private void add(Name name, Symbol symbol) {
    Symbol earlier = scopes.element().put(name.text(), symbol);
    if (earlier != null) {
      error(
          name.span(),
          "`" + name.text() + "` is already defined, on line " + earlier.span().line(),
          earlier.role() == Role.VAR
              ? "to change it, write `" + name.text() + " = ...`"
              : "a name is bound once; a `var` can be assigned again");
    }
  }

  /** Declares a name that a block has by its nature. */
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
    return null;
  }

  /** The design block around this place, if it may give a meaning to a name from outside it. */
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
      symbol = announcedFunctions.get(name);
    }
    if (symbol != null) {
      return symbol;
    }
    Object value = compiler.predefined(name);
    if (value != null) {
      return new Symbol(Role.CONSTANT, use, layout(), 0, value, null);
    }
    return inFunction ? announced.get(name) : null;
  }

  /** The code that reads a name. */
  Code read(String name, Span span) {
    Symbol symbol = find(name, span);
    if (symbol == null) {
      return unknown(name, span);
    } else if (symbol.constant() != null) {
      return new Variables.Constant(span, symbol.constant());
    } else if (symbol.role() == Role.DIMENSION) {
      return new Equations.Dimension(span);
    } else if (symbol.role() == Role.SEQUENCE) {
      return error(span, "`" + name + "` is a sequence", "name a step, as in `" + name + "[k]`");
    } else if (symbol.role() == Role.GLOBAL && !layout().isTopLevel()) {
      layout().useGlobals();
      return new Variables.Global(span, symbol.slot());
    }
    Code local = new Variables.Local(span, layout().reach(symbol.owner(), symbol.slot()));
    return symbol.role() == Role.SCHEDULED ? new Equations.Scheduled(local, name) : local;
  }

  Code unknown(String name, Span span, String... otherwise) {
    Symbol later = announced.get(name);
    if (later != null) {
      return error(
          span, "`" + name + "` is used before its definition, on line " + later.span().line());
    }
    if (compiler.lacksImport()) {
      return new Variables.Constant(span, None.NONE);
    }
    String habit = Habits.forName(name);
    if (habit != null) {
      return error(span, "unknown name `" + name + "`", habit);
    }
    String near = null;
    if (compiler.takesMoreFaults()) {
      List<String> candidates = new ArrayList<>();
      scopes.forEach(scope -> candidates.addAll(scope.keySet()));
      candidates.addAll(design == null ? List.of() : design.suggestions());
      candidates.addAll(compiler.predefinedNames());
      near = Words.nearest(name, candidates);
    }
    List<String> hints = new ArrayList<>();
    if (near != null) {
      hints.add(Words.didYouMean(near));
    }
    if (otherwise.length == 0) {
      hints.addAll(Expectations.about(name));
    } else if (near == null) {
      hints.addAll(List.of(otherwise));
    }
    return error(span, "unknown name `" + name + "`", hints.toArray(new String[0]));
  }
}
