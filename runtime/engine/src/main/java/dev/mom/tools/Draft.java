package dev.mom.tools;

import dev.mom.Declaration;
import dev.mom.Diagnostic;
import dev.mom.Internals;
import dev.mom.Mom;
import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.compiler.EarlierDefinitions;
import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.fault.Faults;
import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import dev.mom.syntax.format.Formatter;
import dev.mom.syntax.parser.Parser;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A script as it stands in an editor, perhaps half-written. Nothing here runs it, and imports are
 * read from their files. Offsets count UTF-16 units.
 */
public final class Draft {
  /** A line and a column in UTF-16 units, both counted from 0, as editors count. */
  public record Position(int line, int character) {}

  /** A stretch of the script with this name. */
  public record Range(String source, Position start, Position end) {
    static Range of(Span span) {
      Source source = span.source();
      return new Range(source.name(), at(source, span.start()), at(source, span.end()));
    }

    private static Position at(Source source, int offset) {
      int within = Math.min(offset, source.text().length());
      int line = source.lineAt(within);
      return new Position(line - 1, within - source.lineStart(line));
    }
  }

  /** A fault, and where this script shows it: at the import, if it lies in another file. */
  public record Finding(Diagnostic diagnostic, Range range) {}

  final Mom mom;
  final Source source;
  private final @Nullable Path file;
  private final @Nullable EarlierDefinitions earlier;

  Draft(Mom mom, Source source, @Nullable Path file, @Nullable EarlierDefinitions earlier) {
    this.mom = mom;
    this.source = source;
    this.file = file;
    this.earlier = earlier;
  }

  /** A text, and the file that it is meant for, from whose folder its imports start. */
  public static Draft of(Mom mom, String text, @Nullable Path file) {
    return new Draft(mom, new Source(file == null ? "<draft>" : file.toString(), text), file, null);
  }

  public static Draft read(Mom mom, Path file) {
    Source source = Internals.enter(mom, (compiler, run) -> Compiler.read(file, file.toString()));
    return new Draft(mom, source, file, null);
  }

  public static Draft read(Mom mom, InputStream code, String name) {
    Source source = Internals.enter(mom, (compiler, run) -> Compiler.read(code, name));
    return new Draft(mom, source, null, null);
  }

  public String name() {
    return source.name();
  }

  public String text() {
    return source.text();
  }

  public Range range(int start, int end) {
    return Range.of(new Span(source, start, end));
  }

  /** The offset of a position, or of the nearest place that the text has. */
  public int offset(Position position) {
    int line = Math.max(0, position.line());
    if (line >= source.lineAt(text().length())) {
      return text().length();
    }
    int character = Math.min(position.character(), source.lineText(line + 1).length());
    return source.lineStart(line + 1) + Math.max(0, character);
  }

  /** The faults in syntax, names and arguments. */
  public List<Finding> check() {
    return Internals.enter(
        mom,
        (compiler, run) -> {
          ScriptIndex index = new ScriptIndex(source, -1);
          compiler.inspect(index, file, earlier);
          List<Finding> findings = new ArrayList<>();
          for (Fault fault : StaticChecker.faults(index, run)) {
            Span place = Objects.requireNonNull(fault.span());
            Span shown = index.imports.getOrDefault(place.source().name(), place);
            findings.add(new Finding(Internals.diagnostic(fault), Range.of(shown)));
          }
          return findings;
        });
  }

  /** The text in Mom's one layout. Throws its syntax errors, if it has any. */
  public String formatted() {
    Parser parser = Internals.parser(mom);
    return Internals.enter(
        mom,
        (compiler, run) -> {
          String text = Formatter.format(parser, source, run::poll);
          if (text == null) {
            throw syntaxErrors(parser.parse(source, run::poll));
          }
          return text;
        });
  }

  private static Faults syntaxErrors(Program program) {
    return new Faults(program.errors().stream().map(Fault::of).toList());
  }

  /** Replaces the file's text, whole or not at all. */
  public void replaceFile(String text) {
    TextFiles.replace(mom, Objects.requireNonNull(file), text);
  }

  /**
   * The manual of what the top level declares, but for names that start with an underscore, and for
   * a {@code let} or {@code var} without a doc comment. Throws the syntax errors, if there are any.
   */
  public Manual manual() {
    return Internals.enter(
        mom,
        (compiler, run) -> {
          Program program = Internals.parser(mom).parse(source, run::poll);
          if (!program.errors().isEmpty()) {
            throw syntaxErrors(program);
          }
          List<Topic> topics = new ArrayList<>();
          for (Stmt statement : program.statements()) {
            Topic topic = Topics.of(statement);
            if (topic != null && isPublic(topic.declaration())) {
              topics.add(topic);
            }
          }
          return new Manual(Map.of(name(), topics));
        });
  }

  private static boolean isPublic(Declaration declared) {
    return !declared.name().startsWith("_")
        && !(declared.doc().isEmpty() && List.of("let", "var").contains(declared.category()));
  }

  /** Help for an author whose cursor is at this offset. */
  public Caret caret(int offset) {
    return new Caret(this, offset);
  }

  /** Indexes a repaired version of this draft's text. */
  ScriptIndex index(String text, int watched) {
    ScriptIndex index = new ScriptIndex(new Source(name(), text), watched);
    return Internals.enter(
        mom,
        (compiler, run) -> {
          compiler.inspect(index, file, earlier);
          return index;
        });
  }
}
