package dev.mom.cli.manual;

import dev.mom.Declaration;
import dev.mom.cli.console.Console;
import dev.mom.cli.console.FaultsReported;
import dev.mom.tools.Manual;
import dev.mom.tools.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The manual for a terminal. */
public final class TerminalManual {
  private static final int WIDTH = 100;
  private static final int WIDEST_LABEL = 24;
  private static final String MARGIN = "  ";

  private TerminalManual() {}

  /** The topics of a name. If it has none, this reports an error and ends the command. */
  public static List<Topic> find(Manual manual, String name, Console console) {
    List<Topic> topics = manual.find(name);
    if (topics.isEmpty()) {
      console.error(
          "the manual has no `" + name + "`",
          manual
              .nearest(name)
              .map(near -> "did you mean `" + near + "`?")
              .orElse("`mom doc` without a name lists them all"));
      throw new FaultsReported();
    }
    return topics;
  }

  /** Each chapter's names, with the start of what is said about them. */
  public static String contents(Manual manual) {
    List<String> parts = new ArrayList<>();
    manual
        .chapters()
        .forEach(
            (title, topics) ->
                parts.add(title + "\n" + table(topics, Topic::name, TerminalManual::summary)));
    parts.add("`mom doc NAME` describes a name in full.");
    return String.join("\n\n", parts);
  }

  private static String summary(Topic topic) {
    Declaration declared = topic.declaration();
    String text = declared.doc().isEmpty() ? declared.head() : declared.doc();
    return text.split("(?<=\\.)\\s|\n\n", 2)[0].replace('\n', ' ');
  }

  public static String whole(Manual manual) {
    List<Topic> all = manual.chapters().values().stream().flatMap(List::stream).toList();
    return all.isEmpty() ? "The script declares nothing to document." : topics(all);
  }

  public static String topics(List<Topic> topics) {
    return topics.stream().map(TerminalManual::topic).collect(Collectors.joining("\n\n"));
  }

  private static String topic(Topic topic) {
    Declaration declared = topic.declaration();
    List<String> parts = new ArrayList<>();
    // A comment of several lines is wrapped by its author.
    String doc = declared.doc();
    parts.add(doc.contains("\n") ? indented(doc) : wrap(MARGIN, doc).stripTrailing());
    parts.add(table(Phrases.documented(declared), Declaration.Parameter::name, Phrases::about));
    declared.examples().forEach(example -> parts.add(indented(Phrases.example(example))));
    if (!topic.fields().isEmpty()) {
      parts.add(MARGIN + Phrases.fieldsOf(topic));
      parts.add(table(topic.fields(), Declaration::head, Declaration::doc));
    }
    parts.removeIf(String::isEmpty);
    String head = wrap("", Phrases.head(declared)).replace("\n", "\n" + Phrases.EXAMPLE);
    return parts.isEmpty() ? head : head + "\n" + String.join("\n\n", parts);
  }

  private static String indented(String lines) {
    return lines.replaceAll("(?m)^(?=.)", MARGIN);
  }

  private static <T> String table(
      List<T> rows, Function<T, String> label, Function<T, String> text) {
    int widest = rows.stream().map(label).mapToInt(String::length).max().orElse(0);
    int column = Math.min(widest, WIDEST_LABEL) + 2 * MARGIN.length();
    List<String> lines = new ArrayList<>();
    for (T row : rows) {
      String lead = MARGIN + label.apply(row);
      if (lead.length() + MARGIN.length() > column) {
        lines.add(lead);
        lead = "";
      }
      lines.add(wrap(lead + " ".repeat(column - lead.length()), text.apply(row)));
    }
    return String.join("\n", lines);
  }

  /** A label and then wrapped text, whose later lines are indented to where the text began. */
  private static String wrap(String lead, String text) {
    StringBuilder lines = new StringBuilder(lead);
    int column = lead.length();
    for (String word : text.split(" ", -1)) {
      if (column > lead.length()) {
        boolean fits = column + 1 + word.length() <= WIDTH;
        lines.append(fits ? " " : "\n" + " ".repeat(lead.length()));
        column = fits ? column + 1 : lead.length();
      }
      lines.append(word);
      column += word.length();
    }
    return lines.toString();
  }
}
