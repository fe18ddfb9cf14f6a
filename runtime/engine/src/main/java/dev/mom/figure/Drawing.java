package dev.mom.figure;

/** What a {@link Renderer} draws: one figure, or several side by side. */
public sealed interface Drawing permits Figure, Panels {
  /** A few words, for where the drawing cannot be seen. */
  String description();
}
