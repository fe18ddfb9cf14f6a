package dev.mom.report.playground;

import dev.mom.report.text.Resources;
import java.util.Map;

/** The page's files. All of them come from the class path, so it works offline. */
final class PageFiles {
  private static final String OWN = "/dev/mom/report/page";

  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "/", OWN + "/index.html",
          "/theme.css", "/dev/mom/report/theme.css",
          "/d3.js", "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js",
          "/regular.otf", Resources.INTER + "Regular.otf",
          "/semibold.otf", Resources.INTER + "SemiBold.otf");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml",
          "otf", "font/otf");

  private PageFiles() {}

  static HttpReply at(String path) {
    String resource = ELSEWHERE.getOrDefault(path, OWN + path);
    String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
    boolean plain = ELSEWHERE.containsKey(path) || path.matches("/[a-z]+\\.[a-z]+");
    return type != null && plain && PageFiles.class.getResource(resource) != null
        ? new HttpReply(200, type, Resources.bytes(resource))
        : HttpReply.NOT_FOUND;
  }
}
