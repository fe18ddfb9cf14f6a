package dev.mom.tools;

import dev.mom.Declaration;
import dev.mom.Internals;
import dev.mom.Mom;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.library.Subject;
import dev.mom.engine.message.Suggestions;
import dev.mom.syntax.parser.Parser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Topics in chapters: those of the library, or of one script. */
public final class Manual {
  private final Map<String, List<Topic>> chapters;

  Manual(Map<String, List<Topic>> chapters) {
    this.chapters = chapters;
  }

  /** The library's manual, with a chapter for each subject. */
  public static Manual ofLibrary(Mom mom) {
    Parser parser = Internals.parser(mom);
    Map<String, List<Topic>> chapters = new LinkedHashMap<>();
    for (Subject subject : Subject.values()) {
      List<Topic> topics = new ArrayList<>();
      for (String name : Prelude.namesOn(subject)) {
        topics.add(Topics.ofValue(name, Prelude.get(name, Map.of(), parser)));
      }
      for (Builtin builtin : Prelude.builtinsOn(subject)) {
        topics.add(Topics.ofValue(builtin.name(), builtin));
      }
      chapters.put(subject.title, List.copyOf(topics));
    }
    return new Manual(chapters);
  }

  /** By title, in their order. */
  public Map<String, List<Topic>> chapters() {
    return new LinkedHashMap<>(chapters);
  }

  /**
   * The topics of a name. Where there is none, those of the fields or the keyword with that name.
   */
  public List<Topic> find(String name) {
    List<Topic> found = topics().stream().filter(topic -> topic.name().equals(name)).toList();
    if (found.isEmpty()) {
      found = fields().stream().filter(topic -> topic.name().equals(name)).toList();
    }
    String aboutKeyword = "A word of the language. See docs/language.md.";
    return found.isEmpty() && Parser.KEYWORDS.contains(name)
        ? List.of(Topics.plain(name, "keyword", name, aboutKeyword))
        : found;
  }

  /** The name that an unknown one is most likely a slip for. */
  public Optional<String> nearest(String name) {
    List<Topic> all = new ArrayList<>(topics());
    all.addAll(fields());
    return Optional.ofNullable(Suggestions.nearest(name, all.stream().map(Topic::name).toList()));
  }

  private List<Topic> topics() {
    return chapters.values().stream().flatMap(List::stream).toList();
  }

  /** Each field once, headed by its type, as in {@code analysis.rate}. */
  private List<Topic> fields() {
    Map<String, Topic> fields = new LinkedHashMap<>();
    for (Topic topic : topics()) {
      for (Declaration field : topic.fields()) {
        String head = topic.result() + "." + field.head();
        Declaration headed =
            new Declaration(
                field.name(), "field", head, field.doc(), field.parameters(), field.examples());
        fields.putIfAbsent(head, new Topic(headed, "", List.of()));
      }
    }
    return List.copyOf(fields.values());
  }
}
