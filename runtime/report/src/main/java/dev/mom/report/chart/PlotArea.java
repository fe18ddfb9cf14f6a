package dev.mom.report.chart;

import java.awt.geom.Rectangle2D;

/** Where the data's numbers fall on the canvas. A number with no place stays infinite or NaN. */
record PlotArea(Rectangle2D area, Scale across, Scale up) {
  double x(double value) {
    return xAt(across.share(value));
  }

  double y(double value) {
    return yAt(up.share(value));
  }

  double xAt(double share) {
    return area.getX() + share * area.getWidth();
  }

  double yAt(double share) {
    return area.getMaxY() - share * area.getHeight();
  }

  /** The area, with room for a dot on its edge. */
  Rectangle2D window() {
    return new Rectangle2D.Double(
        area.getX() - 4, area.getY() - 4, area.getWidth() + 8, area.getHeight() + 8);
  }
}
