package dev.mom.figure;

/**
 * Draws figures. The engine finds one with {@link java.util.ServiceLoader}, and the artifact {@code
 * mom-report} has it. Long work runs {@code poll} often, which throws when the work must end.
 */
public interface Renderer {
  /** One {@code svg} element, fit both for a file and for a place in a page. */
  String svg(Drawing drawing, Runnable poll);

  byte[] png(Drawing drawing, Runnable poll);

  /** One page of the drawing's own size, with its font embedded. */
  byte[] pdf(Drawing drawing, Runnable poll);

  /** A {@code figure} element for {@link #page}, which is laid out anew on a narrow screen. */
  String html(Drawing drawing, Runnable poll);

  /** A self-contained page, with a title that is text and a body that is HTML. */
  String page(String title, String body);
}
