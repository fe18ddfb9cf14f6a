package dev.mom.tools;

import dev.mom.Declaration;
import dev.mom.Internals;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.Values;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes topics of values and of declarations. */
final class Topics {
  /** A binding's heading shows its value only if that fits on a line. */
  private static final int LONGEST_VALUE = 80;

  private Topics() {}

  static Topic plain(String name, String category, String head, String doc) {
    return alone(new Declaration(name, category, head, doc, List.of(), List.of()));
  }

  private static Topic alone(Declaration declaration) {
    return new Topic(declaration, "", List.of());
  }

  static Topic ofValue(String name, Object value) {
    if (value instanceof ObjectType.Member<?> member) {
      return member.function() != null
          ? ofValue(name, member.function())
          : plain(name, "field", name, member.doc());
    } else if (value instanceof FunctionValue function) {
      Declaration declared = Internals.declaration(function);
      ObjectType<?> type = function instanceof Builtin builtin ? builtin.result() : null;
      return type == null
          ? new Topic(declared, resultKind(function), List.of())
          : new Topic(declared, type.name(), of(type).stream().map(Topic::declaration).toList());
    }
    return value instanceof Double
        ? plain(name, "constant", name + " = " + Values.brief(value), "")
        : plain(name, "name", name, "");
  }

  private static String resultKind(FunctionValue function) {
    if (function instanceof Builtin builtin && builtin.resultKind() != Kind.ANY) {
      return builtin.resultKind().name().toLowerCase(Locale.ROOT);
    }
    // A method that wraps a tuning may still need a problem, as that tuning may.
    boolean wraps = function.signature().indexOf("tuning") >= 0;
    return function.category().equals("method") && !wraps ? "tuning" : "";
  }

  static List<Topic> of(ObjectType<?> type) {
    return type.members().stream().map(member -> ofValue(member.name(), member)).toList();
  }

  /** The topic of a binding or a definition, or null for another statement. */
  static @Nullable Topic of(@Nullable Stmt statement) {
    if (statement instanceof Stmt.Binding binding) {
      String name = binding.name().text();
      Span value = binding.value().span();
      boolean isShort =
          value.end() - value.start() <= LONGEST_VALUE && !value.text().contains("\n");
      String head = isShort ? name + " = " + value.text() : name;
      return plain(name, word(binding.kind()), head, binding.doc());
    } else if (statement instanceof Stmt.Definition definition) {
      String name = definition.name().text();
      String category = word(definition.kind());
      return ScriptIndex.accepted(definition) == null
          ? plain(name, category, name, definition.doc())
          : alone(
              Internals.declaration(category, ScriptIndex.declared(definition), definition.doc()));
    }
    return null;
  }

  private static String word(Stmt.Kind kind) {
    return kind == Stmt.Kind.FN ? "function" : kind.name().toLowerCase(Locale.ROOT);
  }
}
