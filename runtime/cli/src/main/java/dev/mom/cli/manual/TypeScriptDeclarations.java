package dev.mom.cli.manual;

import dev.mom.Declaration;
import dev.mom.Declaration.Parameter;
import dev.mom.Mom;
import dev.mom.tools.Topic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The types and docs of JavaScript's global {@code mom}, for editors and type checkers. */
public final class TypeScriptDeclarations {
  private static final String TEMPLATE =
      """
      // Made by `mom doc --typescript`.

      declare namespace Mom {
        type Callback = (...values: any[]) => unknown;
        type List = ArrayLike<unknown>;
        /** The name of a field, or a function of the tuning on trial. */
        type Goal = string | ((trial: Fields) => unknown);
        type Constraint = readonly [Goal | number, "<=" | ">=" | "==" | "<" | ">", Goal | number | boolean];
        interface Fields { readonly [name: string]: any }
        /** A method with its parameters filled in. */
        interface Tuning extends Fields {}
        /** An error in the gradient. */
        interface Noise extends Fields {}
        /** An array of rows, with each column as a property. */
        interface Table extends ReadonlyArray<Fields>, Fields {}
      %s
        interface Library {
          /** Runs a script with some of its params set, and gives its last value. */
          eval(code: string, params?: Fields): any;
          /** Checks a saved certificate or guarantee exactly, and says what it proves. */
          verify(path: string): string;
      %s  }
      }

      /** Mom's library. */
      declare const mom: Mom.Library;""";

  /** The words of JavaScript that Mom allows as names, and that could name a parameter. */
  private static final Set<String> RESERVED =
      Set.of("case", "class", "const", "default", "function", "new", "this", "with");

  /** Each interface's text, by its name. */
  private final Map<String, String> interfaces = new LinkedHashMap<>();

  private TypeScriptDeclarations() {}

  public static String of(Mom mom) {
    TypeScriptDeclarations writer = new TypeScriptDeclarations();
    StringBuilder members = new StringBuilder();
    for (String name : mom.names()) {
      members.append(writer.member(name, Topic.of(name, mom.get(name))));
    }
    return TEMPLATE.formatted(
        String.join("", writer.interfaces.values()).indent(2), members.toString().indent(4));
  }

  private String member(String name, Topic topic) {
    Declaration declared = topic.declaration();
    String type =
        switch (declared.category()) {
          case "constant" -> "number";
          case "name", "field" -> "any";
          default -> function(declared, result(topic));
        };
    return comment(declared.doc()) + "readonly " + name + ": " + type + ";\n";
  }

  private String result(Topic topic) {
    if (topic.fields().isEmpty()) {
      return switch (topic.result()) {
        case "tuning", "noise", "table" -> typeName(topic.result());
        case "record" -> "Fields";
        case "string" -> "string";
        default -> "any";
      };
    }
    String name = typeName(topic.result());
    if (!interfaces.containsKey(name)) {
      String fields =
          topic.fields().stream()
              .map(field -> member(field.name(), new Topic(field, "", List.of())))
              .collect(Collectors.joining());
      interfaces.put(name, "interface " + name + " extends Fields {\n" + fields.indent(2) + "}\n");
    }
    return name;
  }

  /** One signature for each number of positional arguments before the object of named ones. */
  private static String function(Declaration declared, String result) {
    List<Parameter> parameters = declared.parameters();
    if (declared.category().equals("tuning") || parameters.stream().anyMatch(Parameter::repeats)) {
      return "(...values: any[]) => " + result;
    }
    List<String> signatures = new ArrayList<>();
    List<String> positional = new ArrayList<>();
    for (int count = 0; count <= parameters.size(); count++) {
      List<Parameter> rest = parameters.subList(count, parameters.size());
      List<String> all = new ArrayList<>(positional);
      if (!rest.isEmpty()) {
        String mark = rest.stream().anyMatch(Parameter::required) ? "" : "?";
        all.add("named" + mark + ": " + named(declared, rest));
        String name = rest.get(0).name();
        positional.add(
            name + (RESERVED.contains(name) ? "_: " : ": ") + type(declared, rest.get(0)));
      }
      signatures.add("(" + String.join(", ", all) + "): " + result + ";");
    }
    return "{\n" + String.join("\n", signatures).indent(2) + "}";
  }

  private static String named(Declaration function, List<Parameter> parameters) {
    StringBuilder fields = new StringBuilder();
    for (Parameter parameter : parameters) {
      fields.append(comment(parameter.doc())).append(parameter.name());
      fields.append(parameter.required() ? ": " : "?: ").append(type(function, parameter));
      fields.append(";\n");
    }
    return "{\n" + fields.toString().indent(2) + "}";
  }

  private static String type(Declaration function, Parameter parameter) {
    String type =
        switch (function.name() + "." + parameter.name()) {
          case "design.minimize", "design.maximize" -> "Goal";
          case "design.subject_to" -> "readonly Constraint[]";
          default -> type(parameter.kind());
        };
    return parameter.required() ? type : type + " | null";
  }

  private static String type(String kind) {
    return switch (kind) {
      case "a number", "a whole number", "a whole number, 0 or more" -> "number";
      case "a number, a vector or a matrix" -> "number | List";
      case "true or false" -> "boolean";
      case "a string" -> "string";
      case "a list of numbers" -> "ArrayLike<number>";
      case "a matrix", "a list", "a table" -> "List";
      case "a record" -> "Fields";
      case "a function" -> "Callback";
      case "a problem" -> "Problem";
      case "a tuning" -> "Tuning";
      case "a noise" -> "Noise";
      // Unlike `any`, this gives types to the parameters of a function that is written in place.
      default -> "Callback | {} | null";
    };
  }

  private static String typeName(String words) {
    StringBuilder name = new StringBuilder();
    for (String word : words.split(" ", -1)) {
      name.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
    }
    return name.toString();
  }

  private static String comment(String doc) {
    return doc.isEmpty() ? "" : "/** " + doc.replace("*/", "*\\/").replace("\n", "\n * ") + " */\n";
  }
}
