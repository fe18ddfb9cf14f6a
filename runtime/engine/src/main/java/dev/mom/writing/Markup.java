package dev.mom.writing;

/** Text for HTML and SVG. */
public final class Markup {
  private Markup() {}

  /**
   * Text that stays text in an element or a quoted attribute, with U+FFFD for what XML cannot hold.
   */
  public static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '&' -> safe.append("&amp;");
                case '<' -> safe.append("&lt;");
                case '>' -> safe.append("&gt;");
                case '"' -> safe.append("&quot;");
                case '\'' -> safe.append("&#39;");
                default -> safe.appendCodePoint(fitsXml(c) ? c : 0xFFFD);
              }
            });
    return safe.toString();
  }

  private static boolean fitsXml(int c) {
    return c == '\t'
        || c == '\n'
        || c == '\r'
        || (c >= ' ' && c < 0xD800)
        || (c >= 0xE000 && c < 0xFFFE)
        || c > 0xFFFF;
  }
}
