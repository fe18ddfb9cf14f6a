package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.Script;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The code that gives a copied snippet the names of the user's script. That is an import, but an
 * import cannot set a param. So a file that {@code --set} affects comes as text, with the values
 * put in.
 */
public final class Preamble {
  private static final Pattern IMPORT = Pattern.compile("(?m)^[ \\t]*import\\s+\"([^\"\\\\]+)\"");
  private static final Pattern STRING = Pattern.compile("\"([^\"\\n]*)\"");

  private final Mom mom;
  private final Map<String, String> settings;
  private final Set<Path> inputs;
  private final Set<Path> copied = new HashSet<>();

  private Preamble(Mom mom, Map<String, String> settings, Set<Path> inputs) {
    this.mom = mom;
    this.settings = settings;
    this.inputs = inputs;
  }

  /**
   * The code, which runs in any folder.
   *
   * @param settings the code of each param's value
   * @param inputs the absolute paths of the files that the script has read
   */
  public static String of(Mom mom, Path file, Map<String, String> settings, Set<Path> inputs) {
    Path whole = file.toAbsolutePath().normalize();
    return new Preamble(mom, settings, inputs).copy(whole) + "\n\n";
  }

  /** A string as Mom's code writes it. */
  public static String quoted(String text) {
    return "\"" + text.replaceAll("[\\\\\"{]", "\\\\$0").replace("\n", "\\n") + "\"";
  }

  private String copy(Path file) {
    if (!copied.add(file)) {
      return "";
    }
    Script script = mom.compile(file);
    if (script.params().stream().map(Script.Param::name).noneMatch(settings::containsKey)) {
      return "import " + quoted(file.toString());
    }
    String text = script.text().replace("\uFEFF", "").strip();
    for (Script.Param param : script.params()) {
      String value = settings.get(param.name());
      if (value != null) {
        String head = "(\\bparam\\s+" + Pattern.quote(param.name()) + "\\s*=[\\s(]*?)";
        text =
            text.replaceAll(
                head + Pattern.quote(param.defaultText()), "$1" + Matcher.quoteReplacement(value));
      }
    }
    Path folder = file.resolveSibling("");
    text =
        IMPORT
            .matcher(text)
            .replaceAll(
                line -> Matcher.quoteReplacement(copy(folder.resolve(line.group(1)).normalize())));
    return STRING
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(withWholePath(found, folder)));
  }

  /** A string that names one of the inputs, however it spells the path, gets the absolute path. */
  private String withWholePath(MatchResult string, Path folder) {
    try {
      Path named = folder.resolve(string.group(1)).normalize();
      return inputs.contains(named) ? quoted(named.toString()) : string.group();
    } catch (InvalidPathException notAPath) {
      return string.group();
    }
  }
}
