package dev.mom.report;

import dev.mom.Value;
import dev.mom.figure.Drawing;
import dev.mom.figure.Panels;
import dev.mom.writing.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Gathers what a script prints and draws, for one self-contained page. Give {@link #printed} to the
 * engine's {@code onPrint}, and {@link #madeFigure} to its {@code onFigure}.
 */
public final class Report {
  /** A table with more cells than this shows its ends, as a browser would be slow with it. */
  private static final long MOST_CELLS = 50_000;

  /** A string comes first, as it may hold the sign that starts a comment. */
  private static final Pattern STRING_OR_COMMENT = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|#.*");

  private record Entry(Value value, boolean printed) {}

  private final List<Entry> entries = new ArrayList<>();

  /** A figure stands where it was made, unless it is printed or becomes a panel of another. */
  public void madeFigure(Value figure) {
    if (figure.drawing().orElse(null) instanceof Panels panels) {
      panels.figures().forEach(this::withdraw);
    }
    entries.add(new Entry(figure, false));
  }

  public void printed(Value value) {
    value.drawing().ifPresent(this::withdraw);
    entries.add(new Entry(value, true));
  }

  private void withdraw(Drawing shown) {
    entries.removeIf(
        entry -> !entry.printed() && entry.value().drawing().equals(Optional.of(shown)));
  }

  /** The page: the results in order, and then the script. */
  public String html(String title, String script, List<String> settings) {
    StringBuilder body = new StringBuilder();
    if (!settings.isEmpty()) {
      String set = Markup.escaped(String.join(", ", settings));
      body.append("<p class=\"settings\">With <code>").append(set).append("</code></p>\n");
    }
    body.append("<h2>Results</h2>\n");
    entries.forEach(entry -> body.append(block(entry.value())).append('\n'));
    if (entries.isEmpty()) {
      body.append("<p>The script printed and drew nothing.</p>\n");
    }
    body.append("<h2>Script</h2>\n<pre class=\"script\">");
    script.lines().forEach(line -> body.append("<span>").append(code(line)).append("</span>\n"));
    return new ChartRenderer().page(title, body.append("</pre>").toString());
  }

  private static String block(Value value) {
    boolean whole =
        switch (value.type()) {
          case TABLE -> (long) value.size() * value.fields().size() <= MOST_CELLS;
          case RECORD, OBJECT, PROBLEM -> true;
          default -> false;
        };
    String html = whole || value.drawing().isPresent() ? value.toWholeHtml() : value.toHtml();
    return html.startsWith("<table")
        ? "<div class=\"table\" tabindex=\"0\">" + html + "</div>"
        : html;
  }

  /** A line of the script, with its comment set apart. */
  private static String code(String line) {
    int comment =
        STRING_OR_COMMENT
            .matcher(line)
            .results()
            .filter(found -> found.group().startsWith("#"))
            .mapToInt(found -> found.start())
            .findFirst()
            .orElse(line.length());
    String rest = Markup.escaped(line.substring(comment));
    return Markup.escaped(line.substring(0, comment))
        + (rest.isEmpty() ? "" : "<i>" + rest + "</i>");
  }
}
