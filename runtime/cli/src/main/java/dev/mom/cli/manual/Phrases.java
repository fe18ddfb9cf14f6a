package dev.mom.cli.manual;

import dev.mom.Declaration;
import dev.mom.tools.Topic;
import java.util.List;
import java.util.stream.Collectors;

/** The wording that the Markdown and terminal manuals share. */
final class Phrases {
  /** An example is indented by this much, in a doc comment as in Markdown. */
  static final String EXAMPLE = "    ";

  private static final List<String> DECLARING =
      List.of("method", "tuning", "problem", "noise", "param", "let", "var");

  private Phrases() {}

  /** As in {@code method gd(alpha)}. */
  static String head(Declaration declared) {
    return (DECLARING.contains(declared.category()) ? declared.category() + " " : "")
        + declared.head();
  }

  static List<Declaration.Parameter> documented(Declaration declared) {
    return declared.parameters().stream().filter(each -> !each.doc().isEmpty()).toList();
  }

  static String about(Declaration.Parameter parameter) {
    return "(" + parameter.kind() + ") " + parameter.doc();
  }

  static String fieldsOf(Topic topic) {
    return "The " + topic.result() + " that it gives has these fields:";
  }

  static String example(Declaration.Example example) {
    String result = example.result().lines().collect(Collectors.joining("\n# ", "# ", ""));
    return (example.code() + "\n" + result).indent(EXAMPLE.length()).stripTrailing();
  }
}
