package dev.mom.figure;

/**
 * Draws figures. The engine finds one with {@link java.util.ServiceLoader}, and the artifact {@code
 * mom-report} has it. Long work runs {@code poll} often, which throws when the work must end.
 */
public interface Renderer {
  /** One {@code svg} element, fit both for a file and for a place in a page. */
  String svg(Figure figure, Runnable poll);

  byte[] png(Figure figure, Runnable poll);

  /** A self-contained page, with a title that is text and a body that is HTML. */
  String page(String title, String body);
}
