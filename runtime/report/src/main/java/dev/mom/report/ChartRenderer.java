package dev.mom.report;

import dev.mom.figure.Figure;
import dev.mom.figure.Renderer;
import dev.mom.report.chart.Chart;
import dev.mom.report.text.Resources;
import dev.mom.writing.Markup;

/** The renderer that the engine finds on the class path. */
public final class ChartRenderer implements Renderer {
  @Override
  public String svg(Figure figure, Runnable poll) {
    return new Chart(figure, poll).svg();
  }

  @Override
  public byte[] png(Figure figure, Runnable poll) {
    return new Chart(figure, poll).png();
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
