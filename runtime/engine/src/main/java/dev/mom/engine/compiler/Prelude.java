package dev.mom.engine.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.construct.EquationCode;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.library.Library;
import dev.mom.engine.library.Subject;
import dev.mom.engine.message.Suggestions;
import dev.mom.engine.value.FunctionValue;
import dev.mom.method.Method;
import dev.mom.syntax.Source;
import dev.mom.syntax.parser.Parser;
import dev.mom.work.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The names that every script has. A declaration that is written in Mom is parsed when it is first
 * named, once in a process. Those that start with an underscore are the library's own.
 */
public final class Prelude {
  private static final List<String> KEYWORDS = List.of("method ", "tuning ", "fn ", "let ");
  private static final Map<String, Object> CONSTANTS =
      Map.of("pi", Math.PI, "inf", Double.POSITIVE_INFINITY, "nan", Double.NaN);
  private static final Map<String, Object> FOUND = new ConcurrentHashMap<>(CONSTANTS);

  /** Each declaration's text, with the comment above it. */
  private static final Map<String, String> TEXTS = new HashMap<>();

  private static final Map<String, Subject> SUBJECTS = new LinkedHashMap<>();

  static {
    for (Library.Source source : Library.SOURCES) {
      String file = source.file();
      try (InputStream in = Method.class.getResourceAsStream("/dev/mom/stdlib/" + file)) {
        split(new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8), source.subject());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Prelude() {}

  /** Cuts a file where a line starts with a keyword, or with the comment above such a line. */
  private static void split(String text, Subject subject) {
    String name = null;
    int start = 0;
    int comment = 0;
    for (int line = 0, end; line < text.length(); line = end + 1) {
      end = text.indexOf('\n', line);
      end = end < 0 ? text.length() : end;
      String next = declaredAt(text, line);
      if (next != null) {
        if (name != null) {
          TEXTS.put(name, text.substring(start, comment));
        }
        // Files of tunings also hold the methods that belong with them.
        boolean isMethod = subject == Subject.TUNINGS && text.startsWith("method ", line);
        SUBJECTS.put(next, isMethod ? Subject.METHODS : subject);
        name = next;
        start = comment;
      }
      comment = text.charAt(line) == '#' ? comment : end + 1;
    }
    if (name != null) {
      TEXTS.put(name, text.substring(start));
    }
  }

  private static @Nullable String declaredAt(String text, int line) {
    for (String keyword : KEYWORDS) {
      if (text.startsWith(keyword, line)) {
        int end = line + keyword.length();
        while (Character.isJavaIdentifierPart(text.charAt(end))) {
          end++;
        }
        return text.substring(line + keyword.length(), end);
      }
    }
    return null;
  }

  static @Nullable Object find(String name, Parser parser) {
    Object value = FOUND.get(name);
    if (value == null) {
      String text = TEXTS.get(name);
      value =
          text == null
              ? Library.find(name)
              : Compiler.libraryValue(name, new Source(Fault.LIBRARY + name, text), parser);
      Object raced = value == null ? null : FOUND.putIfAbsent(name, value);
      value = raced != null ? raced : value;
    }
    return value;
  }

  /** The library's value of a name, which may be one of its own. Refuses one that it lacks. */
  public static Object get(String name) {
    Object value = find(name, new Parser());
    return value != null ? value : get(name, Map.of(), new Parser());
  }

  /** The value of one of {@link #names}. Refuses any other name. */
  public static Object get(String name, Map<String, Object> bindings, Parser parser) {
    Object value = bindings.get(name);
    value = value != null || name.startsWith("_") ? value : find(name, parser);
    if (value == null) {
      throw new Refusal("unknown name `" + name + "`", Suggestions.hints(name, names(bindings)));
    }
    return value;
  }

  /** One of the library's own values, or null if the name is not one of theirs. */
  public static @Nullable Object own(String name, Parser parser) {
    return name.startsWith("_") ? find(name, parser) : null;
  }

  /** Whether this is the very function that scripts get under its name. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean offers(FunctionValue function) {
    return !function.name().startsWith("_") && FOUND.get(function.name()) == function;
  }

  /** The constants and the declarations in Mom on a subject, in the library's order. */
  public static List<String> namesOn(Subject subject) {
    List<String> names = new ArrayList<>(SUBJECTS.keySet());
    names.removeIf(name -> name.startsWith("_") || SUBJECTS.get(name) != subject);
    if (subject == Subject.NUMBERS) {
      names.addAll(new TreeSet<>(CONSTANTS.keySet()));
    }
    return names;
  }

  public static List<Builtin> builtinsOn(Subject subject) {
    List<Builtin> builtins = Library.on(subject);
    if (subject == Subject.BLOCKS) {
      builtins.addAll(EquationCode.ORACLES);
      builtins.addAll(EquationCode.DRAWS);
    }
    return builtins;
  }

  /** The library's names and a host's, in alphabetical order. */
  public static List<String> names(Map<String, Object> bindings) {
    Set<String> names = new TreeSet<>(TEXTS.keySet());
    names.removeIf(name -> name.startsWith("_"));
    names.addAll(CONSTANTS.keySet());
    names.addAll(bindings.keySet());
    for (Builtin builtin : Library.all()) {
      names.add(builtin.name());
    }
    return new ArrayList<>(names);
  }
}
