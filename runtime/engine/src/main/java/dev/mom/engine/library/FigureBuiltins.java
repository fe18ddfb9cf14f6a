package dev.mom.engine.library;

import dev.mom.engine.builtin.Builtin;
import java.util.List;

/** The built-ins that make figures. */
final class FigureBuiltins {
  static final List<Builtin> ALL =
      List.of(
          TablePlot.PLOT,
          AnalysisPlots.GAIN,
          AnalysisPlots.ROOTS,
          AnalysisPlots.RISK,
          RunPlots.CONVERGENCE,
          PathPlot.PATH,
          DesignPlots.FRONTIER,
          DesignPlots.STABILITY);

  private FigureBuiltins() {}
}
