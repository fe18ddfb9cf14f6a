package dev.mom.engine.library.plot;

import dev.mom.engine.builtin.Builtin;
import java.util.List;

/** The built-ins that make figures. */
public final class FigureBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          TablePlot.PLOT,
          PanelsBuiltin.PANELS,
          AnalysisPlots.GAIN,
          AnalysisPlots.ROOTS,
          AnalysisPlots.RISK,
          RunPlots.CONVERGENCE,
          PathPlot.PATH,
          DesignPlots.FRONTIER,
          DesignPlots.STABILITY,
          TrialsPlot.TRIALS,
          BatchPlots.LARGEST_STEP,
          BatchPlots.BATCH_SCALING);

  private FigureBuiltins() {}
}
