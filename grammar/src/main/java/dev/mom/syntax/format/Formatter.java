package dev.mom.syntax.format;

import dev.mom.syntax.Source;
import dev.mom.syntax.format.LineBreaker.Break;
import dev.mom.syntax.generated.Mom;
import dev.mom.syntax.parser.LeadingSignCheck;
import dev.mom.syntax.parser.Lexeme;
import dev.mom.syntax.parser.Parser;
import dev.mom.syntax.parser.Precedence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Lays a script out in the standard way. It follows ANTLR's parse tree, which still has the
 * parentheses and each literal's spelling, and changes only white space, semicolons and trailing
 * commas.
 */
public final class Formatter {
  /** How to break a list that does not fit on its line. */
  private enum Items {
    /** On one line of their own if they fit there, and otherwise one to a line. */
    TOGETHER,
    ONE_A_LINE,
    FILLED
  }

  private final TokenWriter out;
  private final LineBreaker layout;

  private Formatter(TokenWriter out) {
    this.out = out;
    this.layout = out.layout;
  }

  /** The script in the standard layout, or null if it has a syntax error. */
  public static @Nullable String format(Parser parser, Source source, Runnable poll) {
    Parser.Result before = parser.read(source, poll);
    if (before.tree() == null || !before.program().errors().isEmpty()) {
      return null;
    }
    Formatter formatter =
        new Formatter(new TokenWriter(source, before.tokens(), before.comments()));
    formatter.lines(before.tree().line(), Break.ALWAYS, formatter::statement);
    String text = formatter.layout.render();
    if (text.length() > Parser.MAX_SOURCE_LENGTH) {
      // The formatted script would be too long to chain.
      return source.text();
    }
    // The result replaces a user's file, so check that it still says the same.
    if (!content(parser.read(new Source(source.name(), text), poll)).equals(content(before))) {
      throw new IllegalStateException("formatting would change the meaning of " + source.name());
    }
    return text;
  }

  /** The tokens, comments and errors, all of which formatting must leave as they are. */
  private static List<String> content(Parser.Result script) {
    List<String> content = new ArrayList<>();
    for (Lexeme token : script.tokens()) {
      content.add(token.is(Mom.END) ? ";" : token.getType() + token.getText());
    }
    script.comments().forEach(comment -> content.add(comment.text().stripTrailing()));
    script.program().errors().forEach(error -> content.add(error.message()));
    return content;
  }

  private <T> void lines(List<T> lines, Break before, Consumer<T> line) {
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i) instanceof Mom.LineContext statement
          && LeadingSignCheck.needsSemicolon(statement, i == 0, i == lines.size() - 1)) {
        layout.text("; ");
      } else {
        out.betweenStatements(i == 0, false);
        layout.add(before);
      }
      line.accept(lines.get(i));
    }
    out.betweenStatements(lines.isEmpty(), true);
  }

  private <T> void braces(List<T> lines, Break before, Consumer<T> line) {
    out.space();
    out.token();
    layout.indent();
    lines(lines, lines.size() > 1 ? Break.ALWAYS : before, line);
    layout.dedent();
    if (!lines.isEmpty()) {
      layout.add(Break.SPACE);
    }
    out.token();
  }

  private void statement(Mom.LineContext line) {
    parts(line.statement());
  }

  /** Writes a construct that is a row of keywords, punctuation, expressions and blocks. */
  private void parts(ParserRuleContext rule) {
    List<ParseTree> parts = rule.children;
    for (int i = 0; i < parts.size(); i++) {
      ParseTree part = parts.get(i);
      int kind = kind(part);
      if (kind == Mom.PAREN_OPEN || kind == Mom.LAMBDA_OPEN) {
        list(((Mom.ParametersContext) parts.get(i + 1)).parameter(), Items.TOGETHER);
        i += 2;
      } else if (kind == Mom.ASSIGN || kind == Mom.UPDATE || kind == Mom.ARROW) {
        out.space();
        out.token();
        value((Mom.ExpressionContext) parts.get(++i));
      } else if (kind == Mom.COMMA) {
        out.token();
        continued(List.of(parts.get(++i)), Break.FILL);
      } else if (part instanceof Mom.BlockContext block) {
        boolean inIf = rule instanceof Mom.IfContext || rule instanceof Mom.BranchContext;
        braces(block.line(), inIf ? Break.SPACE : Break.ALWAYS, this::statement);
      } else if (kind == Mom.BLOCK_OPEN) {
        braces(((Mom.DesignContext) rule).goal(), Break.ALWAYS, this::parts);
        return;
      } else {
        if (i > 0 && kind != Mom.COLON) {
          out.space();
        }
        node(part);
      }
    }
  }

  private static int kind(ParseTree part) {
    return part instanceof TerminalNode word ? word.getSymbol().getType() : 0;
  }

  private void node(ParseTree node) {
    if (node instanceof TerminalNode) {
      out.token();
    } else if (node instanceof Mom.ExpressionContext expression) {
      operatorChain(expression.children);
    } else if (node instanceof Mom.OperandContext operand) {
      operand(operand);
    } else if (node instanceof Mom.StringContext string) {
      out.verbatim(string.getStop());
    } else if (node instanceof Mom.RecordContext record) {
      list(record.entry(), Items.ONE_A_LINE);
    } else if (node instanceof Mom.ListContext list) {
      listLiteral(list);
    } else if (node instanceof Mom.GroupContext group) {
      brackets(() -> node(group.expression()));
    } else if (node instanceof Mom.CallContext call) {
      call(call);
    } else if (node instanceof Mom.IndexContext index) {
      index(index);
    } else if (node instanceof Mom.FieldContext) {
      out.token();
      out.token();
    } else if (node instanceof Mom.IfContext choice) {
      out.open();
      parts(choice);
      layout.close();
    } else {
      parts((ParserRuleContext) node);
    }
  }

  /** What follows `=` or `->`. It moves to the next line if that saves breaking it. */
  private void value(Mom.ExpressionContext value) {
    if (opensLines(value) && !out.atComment()) {
      out.space();
      node(value);
    } else {
      continued(value.children, Break.HANG);
    }
  }

  private void continued(List<ParseTree> chain, Break wanted) {
    boolean indented = wanted == Break.FILL || out.atComment();
    if (indented) {
      layout.indent();
    }
    out.add(indented ? Break.FILL : wanted);
    out.open();
    operatorChain(chain);
    layout.close();
    if (indented) {
      layout.dedent();
    }
  }

  /** Operands and their operators. Lines break after the loosest of those. */
  private void operatorChain(List<ParseTree> chain) {
    int loosest = Precedence.POWER;
    for (int i = 1; i < chain.size(); i += 2) {
      loosest = Math.min(loosest, level(chain.get(i)));
    }
    if (loosest == Precedence.POWER) {
      chain.forEach(this::node);
      return;
    }
    int start = 0;
    for (int end = 1; end <= chain.size(); end += 2) {
      if (end == chain.size() || level(chain.get(end)) == loosest) {
        List<ParseTree> term = chain.subList(start, end);
        if (start == 0) {
          operatorChain(term);
        } else {
          out.space();
          out.token();
          continued(term, term.size() == 1 && opensLines(term.get(0)) ? Break.HANG : Break.FILL);
        }
        start = end + 1;
      }
    }
  }

  private static int level(ParseTree operator) {
    return Precedence.level(Precedence.binary(operator.getText()));
  }

  private void operand(Mom.OperandContext operand) {
    for (int i = 0; i < operand.getChildCount(); i++) {
      ParseTree part = operand.getChild(i);
      ParseTree before = i == 0 ? part : operand.getChild(i - 1);
      // Without the space, `+ +x` and `1 .a` would be other tokens.
      if (i > 0
          && (kind(before) == Mom.NOT
              || kind(part) == Mom.NOT
              || (kind(part) == Mom.PLUS && kind(before) == Mom.PLUS)
              || (part instanceof Mom.FieldContext && isNumber(before)))) {
        out.space();
      }
      node(part);
    }
  }

  /** The node below all those that have only one child. */
  private static ParseTree unwrapped(ParseTree node) {
    ParseTree unwrapped = node;
    while (unwrapped.getChildCount() == 1) {
      unwrapped = unwrapped.getChild(0);
    }
    return unwrapped;
  }

  private static boolean isNumber(ParseTree node) {
    ParseTree unwrapped = unwrapped(node);
    return kind(unwrapped) == Mom.NUMBER
        || (unwrapped instanceof Mom.OperandContext signed
            && signed.getChildCount() == 2
            && kind(unwrapped(signed.getChild(1))) == Mom.NUMBER);
  }

  private static boolean isLiteral(ParseTree node) {
    return unwrapped(node) instanceof Mom.ListContext
        || unwrapped(node) instanceof Mom.RecordContext;
  }

  private static boolean opensLines(ParseTree node) {
    return isLiteral(node)
        || unwrapped(node) instanceof Mom.IfContext
        || unwrapped(node) instanceof Mom.DesignContext;
  }

  private void call(Mom.CallContext call) {
    List<Mom.ArgumentContext> arguments = call.argument();
    if (arguments.size() == 1
        && isLiteral(arguments.get(0))
        && !out.hasCommentBefore(call.getStop())) {
      call.children.forEach(this::node);
    } else {
      list(arguments, Items.TOGETHER);
    }
  }

  private void listLiteral(Mom.ListContext list) {
    List<Mom.ExpressionContext> items = list.expression();
    if (list.forClause(0) == null) {
      list(items, items.stream().allMatch(Formatter::isNumber) ? Items.FILLED : Items.ONE_A_LINE);
      return;
    }
    brackets(
        () -> {
          node(items.get(0));
          for (ParseTree clause : list.children.subList(2, list.getChildCount() - 1)) {
            out.add(clause instanceof Mom.ForClauseContext ? Break.SPACE : Break.FILL);
            out.open();
            node(clause);
            layout.close();
          }
        });
  }

  /** Brackets that get lines of their own if what they hold does not fit. */
  private void brackets(Runnable content) {
    out.open();
    out.token();
    layout.indent();
    out.add(Break.SOFT);
    out.open();
    content.run();
    layout.close();
    out.comments();
    layout.dedent();
    layout.add(Break.SOFT);
    out.token();
    layout.close();
  }

  private void list(List<? extends ParseTree> items, Items style) {
    out.open();
    out.token();
    layout.indent();
    if (!items.isEmpty()) {
      out.add(Break.SOFT);
      boolean together = style == Items.TOGETHER;
      if (together) {
        out.open();
      }
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.token();
          out.add(style == Items.FILLED ? Break.FILL : Break.SPACE);
        }
        out.open();
        node(items.get(i));
        layout.close();
      }
      layout.lastComma();
      if (together) {
        layout.close();
      }
    }
    out.comments();
    layout.dedent();
    if (!items.isEmpty()) {
      layout.add(Break.SOFT);
    }
    out.token();
    layout.close();
  }

  /**
   * Writes an index without spaces, as in `x[k+1]` and `x[1:-1]`, unless it is a longer formula.
   */
  private void index(Mom.IndexContext index) {
    List<ParseTree> parts = new ArrayList<>();
    flatten(index, parts);
    for (ParseTree part : parts) {
      if (part instanceof Mom.ExpressionContext step && isSimpleOffset(step)) {
        step.children.forEach(this::node);
      } else if (kind(part) == Mom.COMMA) {
        out.token();
        out.space();
      } else {
        node(part);
      }
    }
  }

  private static void flatten(ParserRuleContext rule, List<ParseTree> parts) {
    for (ParseTree child : rule.children) {
      if (child instanceof Mom.SubscriptContext || child instanceof Mom.SliceContext) {
        flatten((ParserRuleContext) child, parts);
      } else {
        parts.add(child);
      }
    }
  }

  private static boolean isSimpleOffset(Mom.ExpressionContext index) {
    return index.getChildCount() == 3
        && (kind(index.getChild(1)) == Mom.PLUS || kind(index.getChild(1)) == Mom.MINUS)
        && kind(unwrapped(index.getChild(0))) != 0
        && kind(unwrapped(index.getChild(2))) != 0;
  }
}
