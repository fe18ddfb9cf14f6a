package dev.mom.tools;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.syntax.UnaryOp;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds, without running a script, the wrong fields and arguments that are certain to fail if their
 * line is reached.
 */
final class StaticChecker {
  private final Origins origins;
  private final Context context;
  private final List<Fault> faults;
  private final Set<@Nullable Span> blamed = new HashSet<>();

  private StaticChecker(ScriptIndex index, Context context) {
    this.origins = new Origins(index, false);
    this.context = context;
    this.faults = new ArrayList<>(index.faults);
    faults.forEach(fault -> blamed.add(fault.span()));
  }

  /** These faults and the resolver's, file by file and from top to bottom. */
  static List<Fault> faults(ScriptIndex index, Context context) {
    StaticChecker checker = new StaticChecker(index, context);
    for (Expr link : index.links) {
      if (link instanceof Expr.Field field) {
        checker.check(field);
      } else {
        checker.check((Expr.Call) link);
      }
    }
    return Fault.inOrder(checker.faults);
  }

  private void report(Span place, Refusal refusal) {
    if (blamed.add(place)) {
      faults.add(Fault.of(place, refusal));
    }
  }

  private void check(Expr.Field field) {
    String name = field.name().text();
    if (origins.origin(field.target()) instanceof ObjectType<?> type && type.member(name) == null) {
      List<String> names = type.members().stream().map(ObjectType.Member::name).toList();
      report(field.name().span(), FieldAccess.missing("this " + type.name(), "field", name, names));
    }
  }

  private void check(Expr.Call call) {
    Object callee = origins.origin(call.callee());
    Signature signature = Origins.accepted(callee);
    if (signature == null) {
      return;
    }
    List<Expr.Argument> arguments = call.arguments();
    @Nullable String[] labels = new String[arguments.size()];
    for (int i = 0; i < labels.length; i++) {
      Name label = arguments.get(i).name();
      labels[i] = label == null ? null : label.text();
      if (label != null && signature.indexOf(label.text()) < 0) {
        report(label.span(), signature.noSuchParameter(i, label.text()));
      }
    }
    try {
      int[] targets = signature.match(labels);
      for (int i = 0; i < targets.length && callee instanceof Builtin builtin; i++) {
        checkKind(builtin, signature.parameters().get(targets[i]), arguments.get(i).value());
      }
    } catch (Signature.Mismatch mismatch) {
      Expr.Argument argument = mismatch.position() < 0 ? null : arguments.get(mismatch.position());
      report(
          argument == null
              ? call.span()
              : argument.name() == null ? argument.value().span() : argument.name().span(),
          mismatch);
    }
  }

  private void checkKind(Builtin builtin, Parameter parameter, Expr argument) {
    Object value = literal(argument);
    try {
      if (value != null) {
        builtin.checked(parameter.name(), parameter.kind(), value, context);
      }
    } catch (Refusal refusal) {
      report(argument.span(), refusal);
    }
  }

  private static @Nullable Object literal(Expr expr) {
    if (expr instanceof Expr.Num number) {
      return number.value();
    } else if (expr instanceof Expr.Unary sign
        && sign.op() == UnaryOp.NEGATE
        && sign.operand() instanceof Expr.Num number) {
      return -number.value();
    } else if (expr instanceof Expr.Bool truth) {
      return truth.value();
    }
    return expr instanceof Expr.Str text ? text.value() : null;
  }
}
