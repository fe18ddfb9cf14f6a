package dev.mom.python;

import dev.mom.Declaration;
import dev.mom.Mom;
import dev.mom.tools.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The library's declarations as Python, for both type checkers and {@code help}. */
public final class Stubs {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else except"
                  + " finally for from global if import in is lambda nonlocal not or pass raise"
                  + " return try while with yield")
              .split(" "));

  /**
   * A result is a mapping in Python, so a field with such a name is read as {@code result[name]}.
   */
  private static final Set<String> MAPPING_METHODS = Set.of("get", "items", "keys", "values");

  private static final List<String> CURVATURES = List.of("mu", "L", "kappa");

  private Stubs() {}

  /** Writes the whole library's stubs to the named file. */
  public static void main(String[] arguments) throws IOException {
    StringBuilder text = new StringBuilder("from mom._hints import *\n");
    try (Mom mom = Mom.builder().build()) {
      List<String> library = new ArrayList<>(mom.names());
      library.remove("design"); // The package wraps it, and declares its own types.
      String names =
          library.stream().map(name -> '"' + name(name) + '"').collect(Collectors.joining(", "));
      text.append("\n__all__ = [").append(names).append("]\n");
      Set<String> classes = new HashSet<>();
      for (String name : library) {
        Topic topic = Topic.of(name, mom.get(name));
        if (!topic.fields().isEmpty() && classes.add(topic.result())) {
          text.append('\n').append(resultClass(topic));
        }
        text.append('\n').append(entry(name(name), topic));
      }
    }
    Files.writeString(Path.of(arguments[0]), text);
  }

  private static String entry(String name, Topic topic) {
    return switch (topic.declaration().category()) {
      case "constant" -> name + ": float\n";
      case "name" -> name + ": Any\n";
      default -> {
        String result = topic.fields().isEmpty() ? resultHint(topic) : className(topic);
        yield head(name, parameters(topic.declaration()), result) + docString(doc(topic));
      }
    };
  }

  /** A class that only type checkers and editors see, which lists the fields of a result. */
  private static String resultClass(Topic topic) {
    StringBuilder members = new StringBuilder();
    for (Declaration field : topic.fields()) {
      if (!MAPPING_METHODS.contains(field.name()) && !KEYWORDS.contains(field.name())) {
        List<String> parameters = new ArrayList<>(List.of("self"));
        parameters.addAll(parts(field));
        members.append(field.category().equals("field") ? "@property\n" : "");
        members.append(head(field.name(), parameters, "Any")).append(docString(field.doc()));
      }
    }
    return "class %s(%s):\n%s"
        .formatted(className(topic), resultHint(topic), members.toString().indent(4));
  }

  private static String className(Topic topic) {
    return "_" + topic.result().replace(' ', '_');
  }

  /** The package's own class of a function's results. */
  private static String resultHint(Topic function) {
    return switch (function.result()) {
      case "" -> "Any";
      case "problem" -> "Problem";
      case "tuning" -> "Tuning";
      case "noise" -> "Noise";
      case "table" -> "Table";
      case "record" -> "Record";
      case "string" -> "Text";
      default -> "Result";
    };
  }

  private static String docString(String doc) {
    String escaped = doc.replace("\\", "\\\\").replace("\"", "\\\"");
    return "\n" + ("\"\"\"" + escaped + "\"\"\"").indent(4);
  }

  /** A function that has this one's signature, and does nothing. */
  static String definition(String name, Topic function) {
    return head(name, parameters(function.declaration()), resultHint(function)) + " ...";
  }

  private static String head(String name, List<String> parameters, String result) {
    return "def " + name + "(" + String.join(", ", parameters) + ") -> " + result + ":";
  }

  private static List<String> parameters(Declaration function) {
    return function.category().equals("tuning") ? tuningParts(function) : parts(function);
  }

  private static List<String> parts(Declaration function) {
    List<String> parts = new ArrayList<>();
    boolean byNameOnly = false;
    boolean afterOptional = false;
    for (Declaration.Parameter parameter : function.parameters()) {
      String typed = name(parameter.name()) + ": " + hint(parameter);
      if (parameter.repeats()) {
        byNameOnly = true;
        parts.add("*" + typed);
      } else if (parameter.required()) {
        if (afterOptional && !byNameOnly) {
          byNameOnly = true;
          parts.add("*");
        }
        parts.add(typed);
      } else {
        afterOptional = true;
        String fallback = literal(parameter.defaultText());
        parts.add(typed + (fallback.equals("None") ? " | None = " : " = ") + fallback);
      }
    }
    return parts;
  }

  /** A tuning takes a problem or its curvatures, and any of its arguments can wait. */
  private static List<String> tuningParts(Declaration tuning) {
    List<String> parts = new ArrayList<>(List.of("*problem_and_arguments: Any"));
    for (Declaration.Parameter parameter : tuning.parameters()) {
      if (!CURVATURES.contains(parameter.name())) {
        parts.add(name(parameter.name()) + ": Any = ...");
      }
    }
    CURVATURES.forEach(curvature -> parts.add(curvature + ": float = ..."));
    return parts;
  }

  private static String name(String inMom) {
    return KEYWORDS.contains(inMom) ? inMom + "_" : inMom;
  }

  /** The library has names of its own such as {@code str}, which hide Python's. */
  private static String hint(Declaration.Parameter parameter) {
    return switch (parameter.kind()) {
      case "a number",
          "a whole number",
          "a whole number, 0 or more",
          "a whole number, at least 1" ->
          "float";
      case "a number, a vector or a matrix" -> "float | Array";
      case "true or false" -> "bool";
      case "a string" -> parameter.name().equals("path") ? "FilePath" : "Text";
      case "a list of numbers", "a matrix", "a list", "a table" -> "Array";
      case "a record" -> "Mapping[Text, Any]";
      case "a function" -> "Callable[..., Any]";
      case "a problem" -> "Problem";
      case "a tuning" -> "Tuning | Callable[..., Any]";
      case "a noise" -> "Noise";
      default -> "Any";
    };
  }

  private static String literal(String inMom) {
    return switch (inMom) {
      case "", "none" -> "None";
      case "true" -> "True";
      case "false" -> "False";
      default ->
          inMom.matches("-?(0|[1-9]\\d*)(\\.\\d+)?(e-?\\d+)?|\"[^\"\\\\{]*\"") ? inMom : "...";
    };
  }

  static String doc(Topic topic) {
    Declaration function = topic.declaration();
    List<String> sections = new ArrayList<>(List.of(function.doc()));
    sections.add(
        section(
            "Args:",
            function.parameters().stream()
                .filter(parameter -> !parameter.doc().isEmpty())
                .map(parameter -> name(parameter.name()) + ": " + parameter.doc())
                .toList()));
    sections.add(
        section(
            "Fields of the " + topic.result() + ":",
            topic.fields().stream().map(field -> field.head() + ": " + field.doc()).toList()));
    sections.add(
        section(
            "In Mom:",
            function.examples().stream()
                .map(example -> example.code() + "\n# " + example.result().replace("\n", "\n# "))
                .toList()));
    sections.removeIf(String::isEmpty);
    return String.join("\n\n", sections);
  }

  private static String section(String title, List<String> lines) {
    return lines.isEmpty() ? "" : title + "\n" + String.join("\n", lines).indent(4).stripTrailing();
  }
}
