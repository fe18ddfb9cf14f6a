package dev.mom.figure;

import java.util.List;

/**
 * What a figure shows, in the units of its data. A {@link Renderer} decides how it looks.
 *
 * @param sameScale whether a unit is as long on one axis as on the other, so that circles are round
 * @param marks from the back to the front
 */
public record Figure(String title, Axis x, Axis y, boolean sameScale, List<Mark> marks)
    implements Drawing {
  public Figure {
    marks = List.copyOf(marks);
  }

  @Override
  public String description() {
    return (title.isEmpty() ? "" : title + ", ") + y.label() + " against " + x.label();
  }
}
