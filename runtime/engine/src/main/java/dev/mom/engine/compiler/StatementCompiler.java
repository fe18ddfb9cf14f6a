package dev.mom.engine.compiler;

import dev.mom.engine.compiler.Symbol.Role;
import dev.mom.engine.construct.Declarations;
import dev.mom.engine.construct.EquationCode;
import dev.mom.engine.interpreter.Code;
import dev.mom.engine.interpreter.FunctionCode;
import dev.mom.engine.interpreter.Loops;
import dev.mom.engine.interpreter.Statements;
import dev.mom.engine.interpreter.Variables;
import dev.mom.engine.value.None;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.BinaryOp;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Name;
import dev.mom.syntax.Program;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one file's statements into code. */
final class StatementCompiler {
  private final Compiler compiler;
  private final Resolver names;
  private final @Nullable Path folder;
  private final ExpressionCompiler expressions;
  private final DefinitionCompiler definitions;

  StatementCompiler(Compiler compiler, Resolver names, @Nullable Path folder) {
    this.compiler = compiler;
    this.names = names;
    this.folder = folder;
    this.expressions = new ExpressionCompiler(compiler, names, this, folder);
    this.definitions = new DefinitionCompiler(names, this, expressions);
  }

  Code file(Program program) {
    for (Stmt statement : program.statements()) {
      if (statement instanceof Stmt.Binding binding && binding.kind() != Stmt.Kind.VAR) {
        names.predeclare(binding.name(), null, false);
      } else if (statement instanceof Stmt.Definition definition) {
        Signature signature = DefinitionCompiler.callSignature(definition);
        names.predeclare(definition.name(), signature, definition.kind() == Stmt.Kind.FN);
      } else if (statement instanceof Stmt.Broken broken) {
        compiler.noteBroken(broken);
        if (broken.name() != null && !broken.isVar()) {
          names.predeclare(broken.name(), null, true);
        }
      }
    }
    return Statements.file(new Span(program.source(), 0, 0), all(program.statements()));
  }

  Code block(Expr.Block block) {
    names.openScope();
    List<Code> statements = all(block.statements());
    names.closeScope();
    return Statements.sequence(block.span(), statements);
  }

  Code lambda(Expr.Lambda lambda) {
    return definitions.lambda(lambda);
  }

  /** The function of a program that is one definition or one lambda. */
  FunctionCode onlyFunction(Program program, String doc) {
    Stmt statement = program.statements().get(0);
    return statement instanceof Stmt.Definition definition
        ? definitions.function(definition, doc)
        : definitions.lambda((Expr.Lambda) ((Stmt.Evaluate) statement).value());
  }

  private List<Code> all(List<Stmt> statements) {
    List<Code> codes = new ArrayList<>();
    for (Stmt statement : statements) {
      codes.add(compile(statement));
    }
    return codes;
  }

  Code compile(Stmt statement) {
    Span span = statement.span();
    if (statement instanceof Stmt.Evaluate evaluate) {
      Code value = expressions.compile(evaluate.value());
      return names.echoes() && names.atTopLevel() ? Statements.echo(value) : value;
    } else if (statement instanceof Stmt.Binding binding) {
      indexDeclaration(binding.name(), statement);
      return binding(binding);
    } else if (statement instanceof Stmt.Definition definition) {
      indexDeclaration(definition.name(), statement);
      return definitions.compile(definition);
    } else if (statement instanceof Stmt.Broken broken) {
      return broken(broken);
    } else if (statement instanceof Stmt.Assign assign) {
      return assignment(assign);
    } else if (statement instanceof Stmt.SequenceLine line) {
      return sequenceLine(line);
    } else if (statement instanceof Stmt.Print print) {
      return Statements.print(span, expressions.compile(print.value()));
    } else if (statement instanceof Stmt.Assert check) {
      return expressions.assertion(check.condition(), check.message());
    } else if (statement instanceof Stmt.While loop) {
      return Loops.whileLoop(span, expressions.compile(loop.condition()), block(loop.body()));
    } else if (statement instanceof Stmt.For loop) {
      return forLoop(loop);
    } else if (statement instanceof Stmt.Import file) {
      return names.atTopLevel()
          ? Statements.sequence(
              span,
              List.of(
                  compiler.importFile(file.path(), folder, names),
                  new Variables.Constant(span, None.NONE)))
          : names.error(span, "`import` belongs at the top level of a file");
    }
    Name name = ((Stmt.FunctionLine) statement).name();
    names.declare(name, Role.LET, null);
    return names.error(
        name.span(),
        "a function's definition starts with `fn`",
        "write `fn " + name.text() + "(...) = ...`");
  }

  private void indexDeclaration(Name name, Stmt statement) {
    if (compiler.index != null) {
      compiler.index.declarations.put(name.span(), statement);
    }
  }

  /** The code never runs, as the parser has reported the statement. */
  private Code broken(Stmt.Broken statement) {
    compiler.noteBroken(statement);
    names.indexScope(statement.span());
    if (statement.name() != null) {
      names.declare(statement.name(), statement.isVar() ? Role.VAR : Role.LET, null);
    }
    return Statements.sequence(statement.span(), List.of());
  }

  private Code binding(Stmt.Binding binding) {
    Name name = binding.name();
    Code value = expressions.compile(binding.value());
    if (binding.kind() == Stmt.Kind.PARAM) {
      if (!names.atTopLevel()) {
        names.error(name.span(), "`param` belongs at the top level of a file");
      }
      compiler.addParam(
          new Executable.Param(name.text(), binding.value().span().text(), binding.doc()));
      value = Variables.param(name.text(), value);
    } else if (binding.kind() != Stmt.Kind.LET && binding.kind() != Stmt.Kind.VAR) {
      value = Declarations.named(binding.kind(), name.text(), value);
    }
    Role role = binding.kind() == Stmt.Kind.VAR ? Role.VAR : Role.LET;
    return Variables.store(binding.span(), names.declare(name, role, null), value);
  }

  private Code assignment(Stmt.Assign assign) {
    String name = assign.name().text();
    Span place = assign.name().span();
    Code value = expressions.compile(assign.value());
    names.indexUse(name, place);
    Symbol symbol = names.declared(name);
    if (symbol == null) {
      return names.unknown(name, place, "declare it with `let` or `var`");
    } else if (symbol.role() == Role.SEQUENCE) {
      return names.read(name, place);
    } else if (symbol.role() != Role.VAR) {
      return names.error(place, "`" + name + "` cannot be assigned again", "only a `var` can be");
    } else if (!symbol.owner().equals(names.layout())) {
      return names.error(
          place,
          "`" + name + "` cannot be assigned here",
          "a function or block has only the value that an outer `var` had at its definition");
    }
    BinaryOp op = assign.op();
    if (op != null) {
      value = ExpressionCompiler.binary(assign.span(), op, names.read(name, place), value);
    }
    names.layout().noteAssignment(symbol.slot());
    return Variables.assign(assign.span(), symbol.slot(), value);
  }

  private Code sequenceLine(Stmt.SequenceLine line) {
    String name = line.name().text();
    names.indexUse(name, line.name().span());
    Symbol symbol = names.declared(name);
    if (symbol == null
        || symbol.role() != Role.SEQUENCE
        || !symbol.owner().equals(names.layout())) {
      return names.error(
          line.name().span(),
          "an item of `" + name + "` cannot be assigned",
          "values are immutable; only a method or noise block sets a sequence this way");
    }
    Code index = expressions.compile(line.index());
    return EquationCode.line(line.span(), name, index, expressions.compile(line.value()));
  }

  private Code forLoop(Stmt.For loop) {
    Code items = expressions.compile(loop.items());
    names.openScope();
    int slot = names.declare(loop.variable(), Role.LET, null);
    Code body = block(loop.body());
    names.closeScope();
    return Loops.forLoop(loop.span(), slot, items, body);
  }
}
