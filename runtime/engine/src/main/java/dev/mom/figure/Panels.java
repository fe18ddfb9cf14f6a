package dev.mom.figure;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Figures in a grid, row by row, with text at a paper's size. Where there are several, each gets a
 * letter.
 *
 * @param width in points, of which an inch has 72
 */
public record Panels(List<Figure> figures, int columns, double width) implements Drawing {
  /** One for each letter. */
  public static final int MOST_FIGURES = 26;

  public Panels {
    figures = List.copyOf(figures);
  }

  @Override
  public String description() {
    return figures.stream().map(Figure::description).collect(joining("; "));
  }
}
