package dev.mom.cli.manual;

import dev.mom.Declaration;
import dev.mom.tools.Manual;
import dev.mom.tools.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The manual for a page or an editor. In docs, only backticks and indented examples are markup. */
public final class MarkdownManual {
  private static final Pattern CODE_OR_MARKUP =
      Pattern.compile("(`[^`]*`)|[*<&~`\\\\]|^ *+[#>]|(?<=])\\(|(?<!\\w)_");

  private MarkdownManual() {}

  /** The library's reference, which is docs/library.md. */
  public static String library(Manual manual) {
    List<String> lines = new ArrayList<>();
    lines.add("# The library\n");
    lines.add("Generated from the declarations: `./mom doc --markdown > docs/library.md`.");
    lines.add("`mom doc NAME` shows one entry. A comment under an example is its value.\n");
    lines.add("| Subject | Names |\n|---|---|");
    manual
        .chapters()
        .forEach(
            (title, topics) -> {
              String names =
                  topics.stream()
                      .map(topic -> link(topic.name()))
                      .collect(Collectors.joining(", "));
              lines.add("| " + title + " | " + names + " |");
            });
    return String.join("\n", lines) + "\n\n" + chapters(manual);
  }

  private static String link(String name) {
    return "[`" + name + "`](#" + name.toLowerCase(Locale.ROOT) + ")";
  }

  /** Every topic. A type's fields stand under the first function that gives it. */
  public static String chapters(Manual manual) {
    List<String> parts = new ArrayList<>();
    Map<String, String> firstGivers = new HashMap<>();
    for (Map.Entry<String, List<Topic>> chapter : manual.chapters().entrySet()) {
      parts.add("## " + text(chapter.getKey()));
      for (Topic topic : chapter.getValue()) {
        parts.add("### `" + topic.name() + "`");
        String first =
            topic.fields().isEmpty() ? null : firstGivers.putIfAbsent(topic.result(), topic.name());
        parts.add(topic(first == null ? topic : new Topic(topic.declaration(), "", List.of()), ""));
        if (first != null) {
          parts.add("The " + topic.result() + "'s fields are listed under " + link(first) + ".");
        }
      }
    }
    return String.join("\n\n", parts);
  }

  /** One topic, with its head marked as Mom for an editor to colour. */
  public static String topic(Topic topic) {
    return topic(topic, "mom");
  }

  private static String topic(Topic topic, String language) {
    Declaration declared = topic.declaration();
    List<String> parts = new ArrayList<>();
    String head = Phrases.head(declared).replaceAll("\\s*\n\\s*", " ");
    parts.add("```" + language + "\n" + head + "\n```");
    parts.add(doc(declared));
    parts.add(
        Phrases.documented(declared).stream()
            .map(parameter -> item(parameter.name(), Phrases.about(parameter)))
            .collect(Collectors.joining("\n")));
    if (!declared.examples().isEmpty()) {
      parts.add("For example:");
      declared.examples().forEach(example -> parts.add(Phrases.example(example)));
    }
    if (!topic.fields().isEmpty()) {
      parts.add(Phrases.fieldsOf(topic));
      parts.add(
          topic.fields().stream()
              .map(field -> item(field.head(), field.doc()))
              .collect(Collectors.joining("\n")));
    }
    parts.removeIf(String::isEmpty);
    return String.join("\n\n", parts);
  }

  /** A declaration's doc alone. */
  public static String doc(Declaration declared) {
    List<String> lines = new ArrayList<>();
    boolean startsExample = true;
    for (String line : declared.doc().lines().toList()) {
      boolean inExample = startsExample && line.startsWith(Phrases.EXAMPLE);
      lines.add(inExample ? line : text(line));
      startsExample = inExample || line.isEmpty();
    }
    return String.join("\n", lines);
  }

  private static String item(String label, String doc) {
    return "- `" + label + "`: " + text(doc);
  }

  private static String text(String plain) {
    return CODE_OR_MARKUP
        .matcher(plain)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) != null ? found.group() : "\\" + found.group().strip()));
  }
}
