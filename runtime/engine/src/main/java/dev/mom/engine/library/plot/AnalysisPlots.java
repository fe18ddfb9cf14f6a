package dev.mom.engine.library.plot;

import dev.mom.analysis.Analysis;
import dev.mom.analysis.NoisyAnalysis;
import dev.mom.analysis.OperatorAnalysis;
import dev.mom.analysis.gain.Peak;
import dev.mom.analysis.wide.Root;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.measure.AnalysisBuiltins;
import dev.mom.engine.library.measure.OperatorFields;
import dev.mom.engine.library.plot.Plots.Named;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectValue;
import dev.mom.figure.Axis;
import dev.mom.figure.Figure;
import dev.mom.figure.Mark;
import dev.mom.figure.Mark.Style;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The figures of exact analyses: gain curves, roots and risk. */
final class AnalysisPlots {
  private static final int SAMPLES = 160;

  /** Few, as the curve is smooth and each point costs a pass over the spectrum. */
  private static final int RISK_SAMPLES = 32;

  /**
   * Within this many radians of a root's angle, the even samples are too far apart for its peak.
   */
  private static final double PEAK_REACH = 0.1;

  /** Each extra sample around a peak is this many times as far from it as the one before. */
  private static final double PEAK_SPACING = 1.4;

  /** A bias sends the risk to infinity at the wall, so its axis ends at this many mean gaps. */
  private static final double HIGHEST_RISK = 30;

  private static final String RAVINE = "quadratic(mu: 1, L: 100)";

  static final Builtin GAIN =
      Plots.declare(
          ofAnalyses(
                  "plot_gain", "How much the flattest and steepest modes amplify each frequency.")
              .optional("theta", Kind.NUMBER, "Adds d / theta, and a single tuning's tilted gains.")
              .example("plot_gain(" + RAVINE + ", rs_hb).title", "Gain of rs_hb"),
          AnalysisPlots::gain);

  static final Builtin ROOTS =
      Plots.declare(
          ofAnalyses("plot_roots", "The roots of every mode, with the unit circle.")
              .example("plot_roots(" + RAVINE + ", polyak).x_label", "real part"),
          AnalysisPlots::roots);

  static final Builtin RISK =
      Plots.declare(
          ofAnalyses("plot_risk", "The risk against theta, from the mean gap up to the wall.")
              .example("round(plot_risk(" + RAVINE + ", rs_hb).series[0].x[-1], 9)", "4"),
          AnalysisPlots::risk);

  private AnalysisPlots() {}

  private static Builtin.Builder ofAnalyses(String name, String doc) {
    return Builtin.named(name)
        .doc(doc)
        .param("problem", Kind.ANY, "A quadratic. Or, alone, an analysis or a record of them.")
        .optional("tunings", Kind.ANY, Plots.TUNINGS)
        .optional("noise", Kind.NOISE, "The gradient's error, as for `analyze`.");
  }

  private static List<Named<ObjectValue<?>>> analyses(Call call) {
    return Plots.results(call, List.of("analysis"), tuning -> Plots.analyze(call, tuning));
  }

  private static NoisyAnalysis analysis(Named<ObjectValue<?>> result) {
    return AnalysisBuiltins.ofOneQuadratic(result.value());
  }

  private static Figure gain(Call call) {
    List<Named<ObjectValue<?>>> all = analyses(call);
    boolean single = all.size() == 1;
    double theta = call.has("theta") ? call.number("theta") : 0;
    NoisyAnalysis.requireTheta(theta);
    List<Mark> marks = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      NoisyAnalysis analysis = analysis(all.get(i));
      Analysis exact = analysis.exact(call.budget());
      Optional<Peak> peak = exact.peak(call.budget());
      List<Named<Double>> modes = modes(exact, peak, call.budget());
      for (int m = 0; m < modes.size(); m++) {
        double eigenvalue = modes.get(m).value();
        boolean stable = exact.roots(eigenvalue).get(0).margin() > 0;
        String name = (single ? "" : all.get(i).name() + ", ") + modes.get(m).name();
        double[] omegas = stable ? frequencies(exact, eigenvalue, peak) : new double[0];
        marks.add(
            sampled(
                stable ? name : name + " (unstable)",
                single ? m : i,
                single || m == 0 ? Style.LINE : Style.DASHED,
                omegas,
                omega -> exact.gain(eigenvalue, omega)));
        if (single && stable && theta > 0) {
          DoubleUnaryOperator tilted =
              omega -> analysis.tiltedGain(eigenvalue, omega, theta, call.budget());
          marks.add(sampled(name + ", tilted", m, Style.DASHED, omegas, tilted));
        }
      }
      if (single && peak.isPresent()) {
        double height = exact.hinfSquared(call.budget());
        String name = "peak " + Wording.number(height);
        marks.add(new Mark.Pin(name, Mark.NEUTRAL, peak.get().frequency(), height));
      }
    }
    if (theta > 0) {
      double dim = analysis(all.get(0)).problem().spectrum(call.budget()).dim();
      marks.add(new Mark.Rule("d / θ", Mark.NEUTRAL, false, dim / theta));
    }
    Axis omega =
        Axis.linear("frequency ω, radians per step").scaled(Axis.Scale.RADIANS).between(0, Math.PI);
    return new Figure(
        Plots.title("Gain", all),
        omega,
        Axis.log("gain |G|²" + MeasureLabels.suffix(all, call)),
        false,
        marks);
  }

  /** The two ends of the spectrum, and the peak's mode if it lies between them. */
  private static List<Named<Double>> modes(Analysis exact, Optional<Peak> peak, Budget budget) {
    double mu = exact.problem().strongConvexity(budget).orElseThrow();
    double smoothness = exact.problem().smoothness(budget).orElseThrow();
    List<Named<Double>> modes = new ArrayList<>();
    modes.add(new Named<>("μ = " + Wording.number(mu), mu));
    modes.add(new Named<>("L = " + Wording.number(smoothness), smoothness));
    peak.map(Peak::eigenvalue)
        .filter(between -> between > mu && between < smoothness)
        .ifPresent(between -> modes.add(new Named<>("λ = " + Wording.number(between), between)));
    return modes;
  }

  /** A root near the circle makes a peak as narrow as its margin, which an even grid would miss. */
  private static double[] frequencies(Analysis exact, double eigenvalue, Optional<Peak> peak) {
    DoubleStream.Builder omegas = DoubleStream.builder();
    Arrays.stream(evenly(Math.PI, SAMPLES)).forEach(omegas);
    peak.ifPresent(highest -> omegas.add(highest.frequency()));
    for (Root root : exact.roots(eigenvalue)) {
      double angle = Math.abs(StrictMath.atan2(root.im(), root.re()));
      omegas.add(angle);
      for (double away = Math.max(root.margin() / 8, 1e-16);
          away < PEAK_REACH;
          away *= PEAK_SPACING) {
        omegas.add(angle - away).add(angle + away);
      }
    }
    return omegas.build().filter(at -> at >= 0 && at <= Math.PI).sorted().distinct().toArray();
  }

  private static double[] evenly(double end, int steps) {
    return IntStream.rangeClosed(0, steps).mapToDouble(i -> end * (1.0 * i / steps)).toArray();
  }

  private static Mark.Series sampled(
      String name, int color, Style style, double[] x, DoubleUnaryOperator y) {
    return Plots.curve(name, color, style, x, Arrays.stream(x).map(y).toArray());
  }

  private static double rate(Named<ObjectValue<?>> result, Call call) {
    return result.value().content() instanceof OperatorAnalysis onOperator
        ? onOperator.rate()
        : analysis(result).exact(call.budget()).rate();
  }

  private static Figure roots(Call call) {
    List<Named<ObjectValue<?>>> all =
        Plots.results(
            call,
            List.of("analysis", OperatorFields.TYPE.name()),
            tuning -> Plots.analyze(call, tuning));
    double[] angles = evenly(2 * Math.PI, SAMPLES);
    double[] cosines = Arrays.stream(angles).map(StrictMath::cos).toArray();
    double[] sines = Arrays.stream(angles).map(StrictMath::sin).toArray();
    List<Mark> marks = new ArrayList<>();
    marks.add(Plots.curve("", Mark.NEUTRAL, Style.LINE, cosines, sines));
    for (int i = 0; i < all.size(); i++) {
      Object roots = Plots.field(all.get(i).value(), "roots", call);
      String name = all.get(i).name() + (all.get(i).name().isEmpty() ? "" : ", ");
      marks.add(
          Plots.curve(
              name + "rate " + Wording.number(rate(all.get(i), call)),
              i,
              Style.POINTS,
              Plots.column(roots, "re", call),
              Plots.column(roots, "im", call)));
    }
    return new Figure(
        Plots.title("Roots", all),
        Axis.linear("real part"),
        Axis.linear("imaginary part"),
        true,
        marks);
  }

  private static Figure risk(Call call) {
    List<Named<ObjectValue<?>>> all = analyses(call);
    Budget budget = call.budget();
    List<Mark> marks = new ArrayList<>();
    DoubleSummaryStatistics means = new DoubleSummaryStatistics();
    DoubleSummaryStatistics risks = new DoubleSummaryStatistics();
    for (int i = 0; i < all.size(); i++) {
      NoisyAnalysis analysis = analysis(all.get(i));
      String name = all.get(i).name();
      if (!analysis.isStable(budget)) {
        String unstable = (name + " (unstable)").strip();
        marks.add(Plots.curve(unstable, i, Style.LINE, new double[0], new double[0]));
        continue;
      }
      double wall = analysis.wall(budget);
      double end = Double.isFinite(wall) ? wall : 1;
      // The slope is infinite at the wall, so the samples crowd there.
      double[] thetas =
          Arrays.stream(evenly(1, RISK_SAMPLES)).map(s -> end * (1 - (1 - s) * (1 - s))).toArray();
      marks.add(new Mark.Rule(all.size() == 1 ? "wall" : "", i, true, wall));
      double[] values = Arrays.stream(thetas).map(theta -> analysis.risk(theta, budget)).toArray();
      Arrays.stream(values).filter(Double::isFinite).forEach(risks);
      marks.add(Plots.curve(name, i, Style.LINE, thetas, values));
      if (Double.isFinite(values[RISK_SAMPLES])) {
        marks.add(new Mark.Pin("", i, end, values[RISK_SAMPLES]));
      }
      marks.add(new Mark.Pin(all.size() == 1 ? "R(0)" : "", i, 0, analysis.meanGap(budget)));
      means.accept(analysis.meanGap(budget));
    }
    double top = HIGHEST_RISK * means.getMax();
    top = top > 0 && risks.getMax() > top ? top : Double.NaN;
    boolean farApart = risks.getMin() > 0 && risks.getMax() > 10 * risks.getMin();
    Axis risk = Axis.linear("risk R(θ)" + MeasureLabels.suffix(all, call));
    return new Figure(
        Plots.title("Risk", all),
        Axis.linear("risk aversion θ"),
        farApart ? risk.scaled(Axis.Scale.LOG).between(Double.NaN, top) : risk.between(0, top),
        false,
        marks);
  }
}
