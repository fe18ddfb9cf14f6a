package dev.mom.engine.compiler;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.compiler.Symbol.Role;
import dev.mom.engine.construct.Declarations;
import dev.mom.engine.construct.EquationCode;
import dev.mom.engine.construct.ProblemBlock;
import dev.mom.engine.construct.TuningSignature;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FrameLayout;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.Statements;
import dev.mom.engine.interpreter.Variables;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Parameter.Mode;
import dev.mom.engine.value.Signature;
import dev.mom.graph.Node;
import dev.mom.syntax.DeclaredParameter;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the definitions of functions, methods, tunings, noises and problems into code. */
final class DefinitionCompiler {
  private static final int LONGEST_NAME = 40;

  private final Resolver names;
  private final StatementCompiler statements;
  private final ExpressionCompiler expressions;

  /** A function as it stands in the source. A lambda has the kind LET. */
  private record Written(
      Span span,
      Supplier<String> source,
      String name,
      String doc,
      List<DeclaredParameter> parameters,
      Expr body,
      Stmt.Kind kind) {
    boolean hasEquations() {
      return body instanceof Expr.Block && (kind == Stmt.Kind.METHOD || kind == Stmt.Kind.NOISE);
    }
  }

  DefinitionCompiler(Resolver names, StatementCompiler statements, ExpressionCompiler expressions) {
    this.names = names;
    this.statements = statements;
    this.expressions = expressions;
  }

  /**
   * The signature that calls must match, or null for a problem or noise, which cannot be called.
   */
  static @Nullable Signature callSignature(Stmt.Definition definition) {
    Signature declared = signature(definition.name().text(), definition.parameters());
    if (definition.kind() == Stmt.Kind.TUNING) {
      return new TuningSignature(declared).accepted;
    }
    return definition.kind() == Stmt.Kind.FN || definition.kind() == Stmt.Kind.METHOD
        ? declared
        : null;
  }

  static Signature signature(String name, List<DeclaredParameter> parameters) {
    List<dev.mom.engine.value.Parameter> declared = new ArrayList<>();
    for (DeclaredParameter parameter : parameters) {
      Expr fallback = parameter.defaultValue();
      declared.add(
          new dev.mom.engine.value.Parameter(
              parameter.name().text(),
              Kind.ANY,
              fallback == null ? Mode.REQUIRED : Mode.OPTIONAL,
              fallback == null ? "" : fallback.span().text(),
              ""));
    }
    return new Signature(name, declared);
  }

  Code compile(Stmt.Definition definition) {
    Name name = definition.name();
    Stmt.Kind kind = definition.kind();
    Span span = definition.span();
    Written written = written(definition, definition.doc());
    if (kind == Stmt.Kind.FN) {
      int slot = names.declare(name, Role.LET, callSignature(definition));
      return Variables.store(span, slot, function(written, slot));
    }
    Code value;
    if (kind == Stmt.Kind.PROBLEM) {
      value = problem(name, (Expr.Block) definition.body());
    } else if (kind == Stmt.Kind.NOISE) {
      value = Declarations.noise(name, function(written, 0));
    } else if (kind == Stmt.Kind.METHOD) {
      value = Declarations.method(name, function(written, 0), written.hasEquations());
    } else {
      FunctionCode body = function(written, 0);
      value = Declarations.tuning(new TuningSignature(body.signature), body);
    }
    return Variables.store(span, names.declare(name, Role.LET, callSignature(definition)), value);
  }

  private static Written written(Stmt.Definition definition, String doc) {
    Name name = definition.name();
    return new Written(
        name.span(),
        source(definition.kind(), name, definition.span()),
        name.text(),
        doc,
        definition.parameters(),
        definition.body(),
        definition.kind());
  }

  /** A definition's keyword, and its text from the name on. A problem's lines have no keyword. */
  private static Supplier<String> source(Stmt.Kind kind, Name name, Span statement) {
    Span rest = new Span(statement.source(), name.span().start(), statement.end());
    return () -> kind.name().toLowerCase(Locale.ROOT) + " " + rest.text();
  }

  /** The function of a definition, whose name is not declared. */
  FunctionCode function(Stmt.Definition definition, String doc) {
    return function(written(definition, doc), 0);
  }

  FunctionCode lambda(Expr.Lambda lambda) {
    Span span = lambda.span();
    return function(
        new Written(
            span,
            // Only in brackets may it go on over several lines.
            () -> "(" + span.text() + ")",
            lambdaName(lambda),
            "",
            lambda.parameters(),
            lambda.body(),
            Stmt.Kind.LET),
        0);
  }

  /** A lambda is named by its own text, so that a table can tell one schedule from another. */
  private static String lambdaName(Expr.Lambda lambda) {
    Span span = lambda.span();
    int end = Math.min(span.end(), span.start() + LONGEST_NAME);
    String start = span.source().text().substring(span.start(), end).split("[\\r\\n]", 2)[0];
    return span.start() + start.length() < span.end() ? start + "..." : start;
  }

  private FunctionCode function(Written written, int ownSlot) {
    names.openFunction();
    List<DeclaredParameter> parameters = written.parameters();
    FrameLayout layout = names.layout();
    layout.reserveParameters(parameters.size());
    @Nullable Code[] defaults = new Code[parameters.size()];
    for (int i = 0; i < defaults.length; i++) {
      Expr fallback = parameters.get(i).defaultValue();
      defaults[i] = fallback == null ? null : expressions.compile(fallback);
      names.declareParameter(parameters.get(i).name(), Role.LET, i);
    }
    Code body = written.hasEquations() ? equations(written) : expressions.compile(written.body());
    names.closeFunction();
    Signature signature =
        signature(written.kind() == Stmt.Kind.LET ? "the function" : written.name(), parameters);
    return new FunctionCode(
        written.span(),
        written.name(),
        signature,
        written.doc(),
        written.source(),
        defaults,
        body,
        layout,
        ownSlot);
  }

  private Code equations(Written written) {
    Expr.Block block = (Expr.Block) written.body();
    boolean isNoise = written.kind() == Stmt.Kind.NOISE;
    SequenceOrderCheck order = new SequenceOrderCheck(block);
    // A line with a syntax error may be the one that seems to be missing.
    boolean parsedCleanly = names.parsedCleanly(block.span());
    if (parsedCleanly) {
      names.lineOrders.put(names.layout(), order);
    }
    Map<String, Span> sequences = order.sequences();
    if (parsedCleanly && !isNoise) {
      names.report(order.withoutNextIterate(written.span()));
    } else if (isNoise && sequences.putIfAbsent("w", written.span()) == null && parsedCleanly) {
      names.error(written.span(), "the noise never sets `w[k]`");
    }
    sequences.putIfAbsent("x", written.span());
    names.openScope();
    for (Builtin function : isNoise ? EquationCode.DRAWS : EquationCode.ORACLES) {
      // Scripts often call their batch size `batch`, and that name wins over the draw.
      boolean hidden = function.name().equals("batch") && names.find("batch", block.span()) != null;
      if (!hidden) {
        names.provide(function.name(), block.span(), Role.CONSTANT, function);
      }
    }
    if (isNoise) {
      names.provide("dim", block.span(), Role.DIMENSION, null);
    }
    names.openScope();
    for (int i = 0; i < written.parameters().size(); i++) {
      Name name = written.parameters().get(i).name();
      names.declareParameter(name, Role.SCHEDULED, i);
      if (name.text().equals("k") || sequences.containsKey(name.text())) {
        String role = name.text().equals("k") ? "the step's number" : "a sequence";
        names.error(name.span(), "`" + name.text() + "` is " + role + " in this method");
      }
    }
    for (Map.Entry<String, Span> sequence : sequences.entrySet()) {
      names.provide(sequence.getKey(), sequence.getValue(), Role.SEQUENCE, null);
    }
    names.provide("k", block.span(), Role.CONSTANT, Node.STEP);
    Code body = statements.block(block);
    names.closeScope();
    names.closeScope();
    return body;
  }

  private Code problem(Name name, Expr.Block block) {
    Map<String, ProblemBlock.Part> parts = new LinkedHashMap<>();
    List<Code> lines = new ArrayList<>();
    names.openScope();
    for (Stmt statement : block.statements()) {
      if (statement instanceof Stmt.Definition fn
          && fn.kind() == Stmt.Kind.FN
          && ProblemBlock.FUNCTIONS.contains(fn.name().text())) {
        statement = new Stmt.FunctionLine(fn.span(), fn.name(), fn.parameters(), fn.body());
      }
      if (statement instanceof Stmt.FunctionLine line) {
        lines.add(part(line.name(), line.span(), problemFunction(line), parts));
      } else if (statement instanceof Stmt.Assign line && isPart(line)) {
        lines.add(part(line.name(), line.span(), problemValue(line), parts));
      } else {
        lines.add(statements.compile(statement));
      }
    }
    names.closeScope();
    if (!parts.containsKey("start") && names.parsedCleanly(block.span())) {
      names.error(name.span(), "the problem has no `start`", "add a line such as `start = [0, 0]`");
    }
    if (!parts.containsKey("f") && names.parsedCleanly(block.span())) {
      names.error(name.span(), "the problem has no `f`", "add a line such as `f(x) = sum(x^2)`");
    }
    return new ProblemBlock(name, Statements.sequence(block.span(), lines), parts);
  }

  private boolean isPart(Stmt.Assign line) {
    Symbol symbol = names.declared(line.name().text());
    return line.op() == null
        && (ProblemBlock.VALUES.contains(line.name().text())
            || symbol == null
            || symbol.role() != Role.VAR);
  }

  private Code part(Name name, Span line, Code value, Map<String, ProblemBlock.Part> parts) {
    int slot = names.declare(name, Role.LET, null);
    parts.put(name.text(), new ProblemBlock.Part(line, slot));
    return Variables.store(line, slot, value);
  }

  private Code problemValue(Stmt.Assign line) {
    if (!ProblemBlock.VALUES.contains(line.name().text())) {
      notAPart(line.name(), "let");
    }
    return expressions.compile(line.value());
  }

  private Code problemFunction(Stmt.FunctionLine line) {
    Name name = line.name();
    if (!ProblemBlock.FUNCTIONS.contains(name.text())) {
      notAPart(name, "fn");
    } else if (line.parameters().size() != 1) {
      names.error(name.span(), "`" + name.text() + "` takes one parameter, the point x");
    }
    return function(
        new Written(
            line.span(),
            source(Stmt.Kind.FN, name, line.span()),
            name.text(),
            "",
            line.parameters(),
            line.body(),
            Stmt.Kind.FN),
        0);
  }

  private void notAPart(Name name, String keyword) {
    names.error(
        name.span(),
        "a problem has no part `" + name.text() + "` of this form",
        "its parts are f(x), grad(x), " + Wording.and(ProblemBlock.VALUES),
        "a name of your own needs `" + keyword + "`");
  }
}
