package dev.mom.codegen;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The fixed part of a generated file. A line {@code $name} takes the lines of that name. Lines
 * between {@code #if name} and {@code #end} stay if that part is wanted, and with {@code #if !name}
 * if it is not. Imports that nothing uses are dropped.
 */
final class PythonTemplate {
  private static final Pattern IMPORT =
      Pattern.compile("(from \\S+ import |import (?:\\S+ as )?)([\\w, ]+)");

  /** Strings, comments and attributes, in which a name is no use of an import. */
  private static final Pattern NOT_A_USE =
      Pattern.compile(
          "(?s)\"\"\"(?:[^\"\\\\]++|\\\\.)*+\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|#[^\n]*|\\.\\w+");

  private final String resource;
  private final Set<String> wanted = new HashSet<>();
  private final Map<String, List<String>> slots = new HashMap<>();

  PythonTemplate(String resource) {
    this.resource = resource;
  }

  void want(String part) {
    wanted.add(part);
  }

  void want(String part, boolean isWanted) {
    if (isWanted) {
      want(part);
    }
  }

  boolean wants(String part) {
    return wanted.contains(part);
  }

  /** Adds lines to a slot. A slot that has any counts as a wanted part. */
  void add(String slot, List<String> lines) {
    slots.computeIfAbsent(slot, unused -> new ArrayList<>()).addAll(lines);
    want(slot, !lines.isEmpty());
  }

  String text() {
    List<String> lines = new ArrayList<>();
    Deque<Boolean> kept = new ArrayDeque<>();
    for (String line : read().lines().toList()) {
      String bare = line.strip();
      if (bare.startsWith("#if ")) {
        kept.push(bare.startsWith("#if !") != wanted.contains(bare.replaceFirst("#if !?", "")));
      } else if (bare.equals("#end")) {
        kept.pop();
      } else if (!kept.contains(false) && bare.startsWith("$")) {
        String indent = line.substring(0, line.indexOf('$'));
        slots
            .getOrDefault(bare.substring(1), List.of())
            .forEach(each -> lines.add((indent + each).stripTrailing()));
      } else if (!kept.contains(false)) {
        lines.add(line);
      }
    }
    return withoutUnusedImports(lines);
  }

  private static String withoutUnusedImports(List<String> lines) {
    int docstringEnd = lines.indexOf("\"\"\"");
    List<String> rest = lines.subList(docstringEnd + 1, lines.size());
    String body =
        String.join("\n", rest.stream().filter(line -> !IMPORT.matcher(line).matches()).toList());
    Set<String> used =
        new HashSet<>(List.of(NOT_A_USE.matcher(body).replaceAll(" ").split("\\W+")));
    List<String> kept = new ArrayList<>(lines.subList(0, docstringEnd + 1));
    for (String line : rest) {
      Matcher imports = IMPORT.matcher(line);
      if (!imports.matches()) {
        kept.add(line);
        continue;
      }
      List<String> names =
          Arrays.stream(imports.group(2).split(", ")).filter(used::contains).toList();
      if (!names.isEmpty()) {
        kept.add(imports.group(1) + String.join(", ", names));
      }
    }
    return String.join("\n", kept) + "\n";
  }

  private String read() {
    try (InputStream in = PythonTemplate.class.getResourceAsStream(resource)) {
      return new String(
          Objects.requireNonNull(in, resource).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
