package dev.mom.report;

import dev.mom.figure.Drawing;
import dev.mom.figure.Renderer;
import dev.mom.report.chart.Sheet;
import dev.mom.report.text.Resources;
import dev.mom.writing.Markup;

/** The renderer that the engine finds on the class path. */
public final class ChartRenderer implements Renderer {
  /** A page enlarges a figure by this much where there is room. */
  private static final double ZOOM = 1.125;

  @Override
  public String svg(Drawing drawing, Runnable poll) {
    return Sheet.of(drawing, poll).svg();
  }

  @Override
  public byte[] png(Drawing drawing, Runnable poll) {
    return Sheet.of(drawing, poll).png();
  }

  @Override
  public byte[] pdf(Drawing drawing, Runnable poll) {
    return Sheet.of(drawing, poll).pdf();
  }

  @Override
  public String html(Drawing drawing, Runnable poll) {
    Sheet wide = Sheet.of(drawing, poll);
    return "<figure><div class=\"desk\" style=\"max-width: "
        + Math.round(ZOOM * wide.width())
        + "px\">"
        + wide.svg()
        + "</div><div class=\"phone\" hidden>"
        + Sheet.forPhone(drawing, poll).svg()
        + "</div></figure>";
  }

  @Override
  public String page(String title, String body) {
    return """
        <!doctype html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" \
        content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
        <title>%1$s</title>
        <style>
        %2$s%3$s</style>
        </head>
        <body>
        <main>
        <h1>%1$s</h1>
        %4$s
        </main>
        </body>
        </html>
        """
        .formatted(
            Markup.escaped(title),
            Resources.text("/dev/mom/report/theme.css"),
            Resources.text("/dev/mom/report/report.css"),
            body);
  }
}
