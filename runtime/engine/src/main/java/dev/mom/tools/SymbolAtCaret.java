package dev.mom.tools;

import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.engine.compiler.ScriptIndex.Referent;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands at the caret: a name, a field, an argument's label, or nothing. */
final class SymbolAtCaret {
  private final ScriptIndex index;
  private final Origins origins;
  private @Nullable Referent referent;
  private Expr.@Nullable Field field;
  private Expr.@Nullable Call labelled;

  SymbolAtCaret(ScriptIndex index) {
    this.index = index;
    this.origins = new Origins(index, true);
    for (Map.Entry<Span, Referent> name : index.names.entrySet()) {
      if (index.watches(name.getKey())) {
        referent = name.getValue();
      }
    }
    for (Expr link : index.links) {
      if (link instanceof Expr.Field read && index.watches(read.name().span())) {
        field = read;
      } else if (link instanceof Expr.Call call && watchedLabel(call) != null) {
        labelled = call;
      }
    }
  }

  private @Nullable Name watchedLabel(Expr.Call call) {
    for (Expr.Argument argument : call.arguments()) {
      if (argument.name() != null && index.watches(argument.name().span())) {
        return argument.name();
      }
    }
    return null;
  }

  boolean isEmpty() {
    return referent == null && field == null && labelled == null;
  }

  boolean isLabel() {
    return labelled != null;
  }

  List<Topic> fields() {
    return field == null ? List.of() : origins.fields(field.target());
  }

  List<Topic> visible() {
    return index.visible.stream().map(origins::topic).toList();
  }

  @Nullable Topic topic() {
    if (field != null) {
      return pick(fields(), field.name());
    } else if (labelled != null) {
      return pick(Origins.labels(origins.origin(labelled.callee())), watchedLabel(labelled));
    }
    return referent == null || (referent.place() == null && referent.value() == null)
        ? null
        : origins.topic(referent);
  }

  private static @Nullable Topic pick(List<Topic> topics, @Nullable Name name) {
    return topics.stream()
        .filter(topic -> name != null && topic.name().equals(name.text()))
        .findFirst()
        .orElse(null);
  }

  @Nullable Span definition() {
    if (field != null && origins.origin(field.target()) instanceof Expr.RecordOf record) {
      return placeOf(field.name(), record.entries().stream().map(Expr.Entry::name).toList());
    } else if (labelled != null
        && origins.origin(labelled.callee()) instanceof Stmt.Definition function) {
      return placeOf(
          watchedLabel(labelled), function.parameters().stream().map(each -> each.name()).toList());
    }
    return referent == null ? null : referent.place();
  }

  private static @Nullable Span placeOf(@Nullable Name use, List<Name> declared) {
    return declared.stream()
        .filter(name -> use != null && name.text().equals(use.text()))
        .map(Name::span)
        .findFirst()
        .orElse(null);
  }
}
