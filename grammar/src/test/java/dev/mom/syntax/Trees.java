package dev.mom.syntax;

import static java.util.stream.Collectors.joining;

import dev.mom.syntax.parser.Parser;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Parses test sources, and writes trees as short s-expressions. */
public final class Trees {
  private static final Parser PARSER = new Parser();

  private Trees() {}

  public static Program parse(String text) {
    return PARSER.parse(new Source("test.mom", text), () -> {});
  }

  public static String tree(String text) {
    Program program = parse(text);
    if (!program.errors().isEmpty()) {
      throw new AssertionError(program.errors().toString());
    }
    return program.statements().stream().map(Trees::show).collect(joining("; "));
  }

  static String show(Object node) {
    if (node instanceof List<?> list) {
      return list.stream().map(Trees::show).collect(joining(" ", "[", "]"));
    } else if (node instanceof Expr.Num number) {
      return String.valueOf(number.value()).replaceFirst("\\.0$", "");
    } else if (node instanceof Expr.Str string) {
      return "'" + string.value() + "'";
    } else if (node instanceof Expr.Binary b) {
      return "(" + show(b.left()) + " " + b.op().symbol() + " " + show(b.right()) + ")";
    } else if (node instanceof Expr.Unary unary) {
      return "(" + unary.op().symbol() + " " + show(unary.operand()) + ")";
    } else if (node instanceof Record record) {
      return showRecord(record);
    }
    return node == null ? "_" : node.toString();
  }

  private static String showRecord(Record record) {
    List<String> parts = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Object value = component.getAccessor().invoke(record);
        boolean optional = record instanceof DeclaredParameter || record instanceof Expr.Argument;
        if (!(value instanceof Span) && !"".equals(value) && !(optional && value == null)) {
          parts.add(show(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
    String kind = record.getClass().getSimpleName();
    return List.of("Name", "Variable", "Evaluate", "At", "Block", "DeclaredParameter", "Argument")
            .contains(kind)
        ? String.join(":", parts)
        : kind + "(" + String.join(" ", parts) + ")";
  }
}
