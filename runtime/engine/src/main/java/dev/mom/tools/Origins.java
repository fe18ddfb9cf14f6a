package dev.mom.tools;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.engine.compiler.ScriptIndex.Referent;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.HasFields;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectValue;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningValue;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows names and calls back to where a value comes from, without running anything. An origin is
 * a known value, the type of a result, a definition, a record literal, or the method of a tuning.
 */
final class Origins {
  /** Ends the search in recursive functions and in long chains of names. */
  private static final int MAX_STEPS = 64;

  private record Tuned(@Nullable Object method) {}

  private final ScriptIndex index;
  private final boolean guesses;
  private int steps;

  /**
   * Prepares to follow one script's names.
   *
   * @param guesses whether to assume that a {@code var} or {@code param} keeps its first value
   */
  Origins(ScriptIndex index, boolean guesses) {
    this.index = index;
    this.guesses = guesses;
  }

  @Nullable Object origin(Expr expr) {
    steps = 0;
    return follow(expr);
  }

  private @Nullable Object follow(Expr expr) {
    if (++steps > MAX_STEPS) {
      return null;
    } else if (expr instanceof Expr.Variable) {
      Referent referent = index.names.get(expr.span());
      return referent == null ? null : named(referent);
    } else if (expr instanceof Expr.Call call) {
      return resultOf(follow(call.callee()));
    } else if (expr instanceof Expr.Field field) {
      return fieldOf(follow(field.target()), field.name().text());
    } else if (expr instanceof Expr.Design design) {
      return new Tuned(follow(design.method()));
    } else if (expr instanceof Expr.Block block && !block.statements().isEmpty()) {
      Stmt last = block.statements().get(block.statements().size() - 1);
      return last instanceof Stmt.Evaluate evaluate ? follow(evaluate.value()) : null;
    } else if (guesses && expr instanceof Expr.Comprehension table) {
      return table.item() instanceof Expr.RecordOf row ? row : null;
    } else if (guesses && expr instanceof Expr.ListOf table && !table.items().isEmpty()) {
      return table.items().get(0) instanceof Expr.RecordOf row ? row : null;
    }
    return expr instanceof Expr.RecordOf ? expr : null;
  }

  private @Nullable Object named(Referent referent) {
    Stmt statement = index.declarations.get(referent.place());
    if (statement instanceof Stmt.Binding binding) {
      boolean varies = binding.kind() == Stmt.Kind.VAR || binding.kind() == Stmt.Kind.PARAM;
      return binding.kind() == Stmt.Kind.PROBLEM
          ? ProblemFields.TYPE
          : varies && !guesses ? null : follow(binding.value());
    } else if (statement instanceof Stmt.Definition definition) {
      return definition.kind() == Stmt.Kind.PROBLEM ? ProblemFields.TYPE : definition;
    }
    return known(referent.value());
  }

  private static @Nullable Object known(@Nullable Object value) {
    if (value instanceof ObjectType.Member<?> member) {
      return member.function();
    }
    return value instanceof ObjectValue<?> object ? object.type() : value;
  }

  private @Nullable Object resultOf(@Nullable Object callee) {
    if (callee instanceof Builtin builtin) {
      return builtin.result();
    } else if (callee instanceof Stmt.Definition definition) {
      return definition.kind() == Stmt.Kind.FN ? follow(definition.body()) : new Tuned(callee);
    }
    return callee instanceof FunctionValue function && !function.category().equals("function")
        ? new Tuned(callee)
        : null;
  }

  private @Nullable Object fieldOf(@Nullable Object owner, String name) {
    if (owner instanceof ObjectType<?> type) {
      return known(type.member(name));
    } else if (owner instanceof Expr.RecordOf record) {
      for (Expr.Entry entry : record.entries()) {
        if (entry.name().text().equals(name)) {
          return follow(entry.value());
        }
      }
    }
    return owner instanceof RecordValue record ? known(record.get(name)) : null;
  }

  /** The fields that an expression's value is known to have. */
  List<Topic> fields(Expr target) {
    Object origin = origin(target);
    if (origin instanceof ObjectType<?> type) {
      return Topics.of(type);
    }
    Set<String> names = new LinkedHashSet<>();
    if (origin instanceof HasFields owner) {
      names.addAll(owner.fieldNames());
      if (owner instanceof TuningValue) {
        names.addAll(TuningValue.GMM_FIELDS);
      }
    } else if (origin instanceof Expr.RecordOf record) {
      record.entries().forEach(entry -> names.add(entry.name().text()));
    } else if (origin instanceof Tuned tuned) {
      Topic method = callable(tuned.method());
      if (method != null) {
        method.declaration().parameters().forEach(parameter -> names.add(parameter.name()));
      }
      names.addAll(TuningValue.GMM_FIELDS);
    }
    return names.stream().map(name -> Topics.plain(name, "field", name, "")).toList();
  }

  /** The topic of an origin that can be called. */
  static @Nullable Topic callable(@Nullable Object origin) {
    if (origin instanceof FunctionValue function) {
      return Topics.ofValue(function.name(), function);
    }
    return origin instanceof Stmt.Definition definition ? Topics.of(definition) : null;
  }

  static @Nullable Signature accepted(@Nullable Object origin) {
    if (origin instanceof FunctionValue function) {
      return function.signature();
    }
    return origin instanceof Stmt.Definition definition ? ScriptIndex.accepted(definition) : null;
  }

  /** The arguments that a call of an origin may give by name. */
  static List<Topic> labels(@Nullable Object origin) {
    Signature signature = accepted(origin);
    List<Topic> labels = new ArrayList<>();
    if (signature != null) {
      for (Parameter parameter : signature.parameters()) {
        if (parameter.mode() != Parameter.Mode.REST) {
          String head = parameter.name() + ": " + parameter.kind().description();
          labels.add(Topics.plain(parameter.name(), "parameter", head, parameter.doc()));
        }
      }
    }
    return labels;
  }

  Topic topic(Referent referent) {
    Topic declared = Topics.of(index.declarations.get(referent.place()));
    if (declared != null) {
      return declared;
    }
    return referent.value() != null
        ? Topics.ofValue(referent.name(), referent.value())
        : Topics.plain(referent.name(), "name", referent.name(), "");
  }
}
