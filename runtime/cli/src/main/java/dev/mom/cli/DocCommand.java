package dev.mom.cli;

import dev.mom.Mom;
import dev.mom.cli.console.Console;
import dev.mom.cli.manual.MarkdownManual;
import dev.mom.cli.manual.TerminalManual;
import dev.mom.cli.manual.TypeScriptDeclarations;
import dev.mom.setting.UsageException;
import dev.mom.tools.Draft;
import dev.mom.tools.Manual;
import dev.mom.tools.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom doc}. */
final class DocCommand implements Command {
  private static final String MARKDOWN = "markdown";
  private static final String TYPESCRIPT = "typescript";

  @Override
  public String name() {
    return "doc";
  }

  @Override
  public String operands() {
    return "[FILE] [NAME]";
  }

  @Override
  public String summary() {
    return "Show the manual of the library or of a .mom file, or one name in it.";
  }

  @Override
  public List<Option> options() {
    return List.of(
        Arguments.flag(MARKDOWN, "Write Markdown, with every name in full."),
        Arguments.flag(TYPESCRIPT, "Write the library's types for JavaScript, as a .d.ts file."));
  }

  @Override
  public void run(CommandLine line, Console console) {
    List<String> operands = line.getArgList();
    List<String> files = operands.stream().filter(DocCommand::isFile).toList();
    List<String> names = operands.stream().filter(operand -> !isFile(operand)).toList();
    if (files.size() > 1 || names.size() > 1) {
      throw new UsageException("mom doc takes one file and one name at most", Help.SEE_HELP);
    }
    if (line.hasOption(TYPESCRIPT) && (!operands.isEmpty() || line.hasOption(MARKDOWN))) {
      throw new UsageException("--typescript takes no file, name or --markdown", Help.SEE_HELP);
    }
    boolean markdown = line.hasOption(MARKDOWN);
    try (Mom mom = Mom.builder().trusted().build()) {
      if (line.hasOption(TYPESCRIPT)) {
        console.print(TypeScriptDeclarations.of(mom));
        return;
      }
      Manual manual = files.isEmpty() ? Manual.ofLibrary(mom) : ofFile(mom, files.get(0));
      if (!names.isEmpty()) {
        List<Topic> topics = TerminalManual.find(manual, names.get(0), console);
        console.print(
            markdown
                ? topics.stream().map(MarkdownManual::topic).collect(Collectors.joining("\n\n"))
                : TerminalManual.topics(topics));
      } else if (files.isEmpty()) {
        console.print(markdown ? MarkdownManual.library(manual) : TerminalManual.contents(manual));
      } else {
        console.print(markdown ? MarkdownManual.chapters(manual) : TerminalManual.whole(manual));
      }
    }
  }

  private static boolean isFile(String operand) {
    return operand.endsWith(".mom") || operand.contains("/");
  }

  private static Manual ofFile(Mom mom, String file) {
    if (Files.notExists(Path.of(file))) {
      throw new UsageException("there is no file `" + file + "`", "see `mom doc --help`");
    }
    return Draft.read(mom, Path.of(file)).manual();
  }
}
