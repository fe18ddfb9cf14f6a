package dev.mom.engine.compiler;

import dev.mom.engine.compiler.Symbol.Role;
import dev.mom.engine.construct.EquationCode;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.ArithmeticCode;
import dev.mom.engine.interpreter.Assertion;
import dev.mom.engine.interpreter.CallCode;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.Comparison;
import dev.mom.engine.interpreter.Conditional;
import dev.mom.engine.interpreter.FastPaths;
import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.IndexCode;
import dev.mom.engine.interpreter.Literals;
import dev.mom.engine.interpreter.Logic;
import dev.mom.engine.interpreter.Loops;
import dev.mom.engine.interpreter.Statements;
import dev.mom.engine.interpreter.Variables;
import dev.mom.engine.interpreter.Variables.Constant;
import dev.mom.engine.output.FormatSpec;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Vector;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.syntax.UnaryOp;
import dev.mom.work.Refusal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns expressions into code. */
final class ExpressionCompiler {
  /** A longer chain such as {@code a + b + c} is cut into pieces, to keep the stack short. */
  private static final int LONGEST_CHAIN = 32;

  private final Compiler compiler;
  private final Resolver names;
  private final StatementCompiler statements;
  private final @Nullable Path folder;

  ExpressionCompiler(
      Compiler compiler, Resolver names, StatementCompiler statements, @Nullable Path folder) {
    this.compiler = compiler;
    this.names = names;
    this.statements = statements;
    this.folder = folder;
  }

  Code compile(Expr expr) {
    Deque<Expr> chain = new ArrayDeque<>();
    Expr head = expr;
    for (Expr left = leftOf(head); left != null; left = leftOf(head)) {
      chain.push(head);
      head = left;
    }
    Code code = single(head);
    List<Code> pieces = new ArrayList<>();
    int length = 0;
    for (Expr link : chain) {
      if (++length % LONGEST_CHAIN == 0) {
        int slot = names.layout().newSlot();
        pieces.add(Variables.store(code.span, slot, code));
        code = new Variables.Local(code.span, slot);
      }
      code = extend(code, link);
    }
    pieces.add(code);
    return Statements.sequence(expr.span(), pieces);
  }

  private @Nullable Code optional(@Nullable Expr expr) {
    return expr == null ? null : compile(expr);
  }

  private @Nullable Expr leftOf(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return binary.left();
    } else if (expr instanceof Expr.Call call) {
      return call.callee();
    } else if (expr instanceof Expr.Field field) {
      return field.target();
    }
    return expr instanceof Expr.Index index && !isSequence(index.target()) ? index.target() : null;
  }

  private boolean isSequence(Expr expr) {
    Symbol symbol = expr instanceof Expr.Variable name ? names.declared(name.name()) : null;
    return symbol != null && symbol.role() == Role.SEQUENCE;
  }

  private Code extend(Code left, Expr link) {
    if (compiler.index != null && (link instanceof Expr.Call || link instanceof Expr.Field)) {
      compiler.index.links.add(link);
    }
    if (link instanceof Expr.Binary binary) {
      return binary(link.span(), binary.op(), left, compile(binary.right()));
    } else if (link instanceof Expr.Call call) {
      return call(left, call);
    } else if (link instanceof Expr.Field field) {
      return new FieldAccess.Read(link.span(), left, field.name());
    }
    return index(link.span(), left, ((Expr.Index) link).subscripts());
  }

  static Code binary(Span span, BinaryOp op, Code left, Code right) {
    if (op == BinaryOp.AND || op == BinaryOp.OR) {
      return new Logic(span, op == BinaryOp.AND, left, right);
    }
    return FastPaths.of(
        op.isComparison()
            ? new Comparison(span, op, left, right)
            : new ArithmeticCode(span, op, left, right));
  }

  private Code call(Code left, Expr.Call call) {
    List<CallCode.Argument> arguments = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      Name label = argument.name();
      Code value = compile(argument.value());
      arguments.add(
          label == null
              ? new CallCode.Argument(null, value.span, value)
              : new CallCode.Argument(label.text(), label.span(), value));
    }
    // A parameter that is called is a plain function, and no schedule.
    Code callee = left instanceof EquationCode.Scheduled parameter ? parameter.argument : left;
    CallCode code = new CallCode(call.span(), callee, arguments, folder);
    Signature signature = knownSignature(call.callee());
    if (signature != null) {
      try {
        code.match(signature);
      } catch (Fault fault) {
        compiler.report(fault);
      }
    }
    return FastPaths.of(code);
  }

  private @Nullable Signature knownSignature(Expr callee) {
    Symbol symbol =
        callee instanceof Expr.Variable name && names.designThatMayBring(name.name()) == null
            ? names.find(name.name(), name.span())
            : null;
    if (symbol == null) {
      return null;
    }
    return symbol.constant() instanceof FunctionValue known
        ? known.signature()
        : symbol.signature();
  }

  private Code index(Span span, Code target, List<Expr.Subscript> subscripts) {
    Code[] codes = new Code[subscripts.size()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] =
          subscripts.get(i) instanceof Expr.Slice slice
              ? IndexCode.slice(
                  slice.span(),
                  optional(slice.from()),
                  optional(slice.to()),
                  optional(slice.step()))
              : compile(((Expr.At) subscripts.get(i)).index());
    }
    return new IndexCode(span, target, codes);
  }

  private Code sequenceRead(Expr.Index index) {
    List<Expr.Subscript> subscripts = index.subscripts();
    if (!(subscripts.get(0) instanceof Expr.At step)) {
      return names.error(
          index.span(), "a sequence's first index is time", "for a slice, write `x[k][1:]`");
    }
    String name = ((Expr.Variable) index.target()).name();
    names.indexUse(name, index.target().span());
    SequenceOrderCheck order = names.lineOrders.get(names.layout());
    if (order != null) {
      names.report(order.tooEarly(name, step.index(), index.span()));
    }
    Code read = EquationCode.read(index.span(), name, compile(step.index()));
    return subscripts.size() == 1
        ? read
        : index(index.span(), read, subscripts.subList(1, subscripts.size()));
  }

  private Code single(Expr expr) {
    Span span = expr.span();
    compiler.tick(span);
    if (expr instanceof Expr.Variable variable) {
      names.indexUse(variable.name(), span);
      DesignCompiler design = names.designThatMayBring(variable.name());
      return design != null
          ? design.read(variable.name(), span)
          : names.read(variable.name(), span);
    } else if (expr instanceof Expr.Num number) {
      return new Constant(span, number.value());
    } else if (expr instanceof Expr.Str text) {
      return new Constant(span, text.value());
    } else if (expr instanceof Expr.Bool truth) {
      return new Constant(span, truth.value());
    } else if (expr instanceof Expr.None) {
      return new Constant(span, None.NONE);
    } else if (expr instanceof Expr.Index index) {
      return sequenceRead(index);
    } else if (expr instanceof Expr.Unary unary) {
      return unary(unary);
    } else if (expr instanceof Expr.ListOf list) {
      return list(list);
    } else if (expr instanceof Expr.RecordOf record) {
      return record(record);
    } else if (expr instanceof Expr.Template template) {
      return template(template);
    } else if (expr instanceof Expr.Comprehension comprehension) {
      return comprehension(comprehension);
    } else if (expr instanceof Expr.Lambda lambda) {
      return statements.lambda(lambda);
    } else if (expr instanceof Expr.If chain) {
      return conditional(chain);
    } else if (expr instanceof Expr.Block block) {
      return statements.block(block);
    }
    Expr.Design search = (Expr.Design) expr;
    return new DesignCompiler(names, this, knownSignature(search.method())).compile(search);
  }

  private Code unary(Expr.Unary unary) {
    Code operand = compile(unary.operand());
    boolean negates = unary.op() == UnaryOp.NEGATE;
    if (unary.op() == UnaryOp.NOT) {
      return Logic.not(unary.span(), operand);
    } else if (operand instanceof Constant known && known.value instanceof Double number) {
      return new Constant(unary.span(), negates ? -number : number);
    }
    return ArithmeticCode.sign(unary.span(), negates, operand);
  }

  private Code list(Expr.ListOf list) {
    Code[] items = new Code[list.items().size()];
    double[] numbers = new double[items.length];
    int constants = 0;
    for (int i = 0; i < items.length; i++) {
      items[i] = compile(list.items().get(i));
      if (items[i] instanceof Constant known && known.value instanceof Double number) {
        numbers[constants++] = number;
      }
    }
    return constants == items.length
        ? new Constant(list.span(), new Vector(numbers))
        : Literals.list(list.span(), items);
  }

  private Code record(Expr.RecordOf record) {
    List<String> fields = new ArrayList<>();
    Code[] values = new Code[record.entries().size()];
    for (Expr.Entry entry : record.entries()) {
      values[fields.size()] = compile(entry.value());
      fields.add(entry.name().text());
    }
    return Literals.record(record.span(), List.copyOf(fields), values);
  }

  private Code template(Expr.Template template) {
    List<Literals.Part> parts = new ArrayList<>();
    for (Expr.Part part : template.parts()) {
      Code value = compile(part.value());
      try {
        FormatSpec format = part.format() == null ? null : FormatSpec.parse(part.format());
        parts.add(new Literals.Part(part.span(), value, format));
      } catch (Refusal refusal) {
        compiler.report(Fault.of(part.span(), refusal));
      }
    }
    return Literals.template(template.span(), parts);
  }

  private Code comprehension(Expr.Comprehension comprehension) {
    int list = names.layout().newSlot();
    return Loops.comprehension(comprehension.span(), list, clauses(comprehension, 0, list));
  }

  private Code clauses(Expr.Comprehension comprehension, int at, int list) {
    if (at == comprehension.clauses().size()) {
      return Loops.collect(list, compile(comprehension.item()));
    }
    if (comprehension.clauses().get(at) instanceof Expr.IfClause filter) {
      return Loops.filter(compile(filter.condition()), clauses(comprehension, at + 1, list));
    }
    Expr.ForClause loop = (Expr.ForClause) comprehension.clauses().get(at);
    Code items = compile(loop.items());
    names.openScope();
    int slot = names.declare(loop.variable(), Role.LET, null);
    Code body = clauses(comprehension, at + 1, list);
    names.closeScope();
    return Loops.forLoop(comprehension.span(), slot, items, body);
  }

  private Code conditional(Expr.If chain) {
    FrameLayout layout = names.layout();
    int assignments = layout.assignmentCount();
    int outerSlots = layout.size();
    Code[] conditions = new Code[chain.branches().size()];
    Code[] branches = new Code[conditions.length + 1];
    for (int i = 0; i < conditions.length; i++) {
      conditions[i] = compile(chain.branches().get(i).condition());
      branches[i] = statements.block(chain.branches().get(i).body());
    }
    Expr.Block otherwise = chain.otherwise();
    branches[conditions.length] =
        otherwise == null ? new Constant(chain.span(), None.NONE) : statements.block(otherwise);
    return new Conditional(
        chain.span(),
        conditions,
        branches,
        otherwise != null,
        layout.assignedSince(assignments, outerSlots));
  }

  Code assertion(Expr condition, @Nullable Expr message) {
    List<Assertion.Operand> operands = new ArrayList<>();
    return new Assertion(watched(condition, operands, 0), optional(message), operands);
  }

  /**
   * Compiles an assertion's condition so that it records the operands of its comparisons, or the
   * arguments of its call, for the failure's message.
   */
  private Code watched(Expr condition, List<Assertion.Operand> operands, int depth) {
    if (condition instanceof Expr.Unary not && not.op() == UnaryOp.NOT) {
      return Logic.not(not.span(), watched(not.operand(), operands, depth));
    }
    if (condition instanceof Expr.Binary both && depth < LONGEST_CHAIN) {
      if (both.op().isComparison()) {
        Code left = operand(compile(both.left()), operands);
        return binary(both.span(), both.op(), left, operand(compile(both.right()), operands));
      } else if (both.op() == BinaryOp.AND || both.op() == BinaryOp.OR) {
        Code left = watched(both.left(), operands, depth + 1);
        return binary(both.span(), both.op(), left, watched(both.right(), operands, depth + 1));
      }
    }
    Code code = compile(condition);
    return code instanceof CallCode call
        ? call.withArguments(argument -> operand(argument, operands))
        : code;
  }

  private Code operand(Code code, List<Assertion.Operand> operands) {
    if (code instanceof Constant || code instanceof FunctionCode) {
      return code;
    }
    int slot = names.layout().newSlot();
    operands.add(new Assertion.Operand(code.span, slot));
    return Assertion.watched(slot, code);
  }
}
