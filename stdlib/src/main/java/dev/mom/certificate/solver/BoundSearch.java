package dev.mom.certificate.solver;

import dev.mom.certificate.solver.Inequalities.Goal;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;

/** Finds Lyapunov functions that bound the effect of errors. Each list has its best first. */
public final class BoundSearch {
  private static final double RELATIVE_GAP = 1e-8;

  /** Once the objective has fallen by this factor, a fresh start sheds the rounding of the old. */
  private static final double RESTART = 1e-3;

  private final Plant plant;
  private final int memory;
  private final Budget budget;

  public BoundSearch(Plant plant, int memory, Budget budget) {
    this.plant = plant;
    this.memory = memory;
    this.budget = budget;
  }

  /** For the mean gap under noise, of a method with one gradient a step. */
  public List<Candidate> meanGap() {
    Inequalities system = new Inequalities(plant, memory, Goal.MEAN_GAP, 0);
    return minimize(system, system.columns(0), system.errorWeight(), system.gap(), (x, o) -> 0);
  }

  /** For the worst-case gain. */
  public List<Candidate> gain() {
    Inequalities system = new Inequalities(plant, memory, Goal.GAIN, 0);
    double[][] columns = with(system.columns(0), system.energy());
    int energy = columns.length - 1;
    return minimize(system, columns, energy, system.gap(), (x, weight) -> x[energy]);
  }

  /** For this worst-case gain, with the least response to noise. */
  public List<Candidate> quietest(double gain) {
    Inequalities system = new Inequalities(plant, memory, Goal.GAIN, 0);
    double[] both = Vectors.add(system.gap(), gain, system.energy());
    return minimize(
        system, system.columns(0), system.errorWeight(), both, (x, weight) -> gain * weight);
  }

  /** Finds some solution, fixes its weight for the column {@code gap}, and lowers one unknown. */
  private List<Candidate> minimize(
      Inequalities system,
      double[][] columns,
      int unknown,
      double[] gap,
      ToDoubleBiFunction<double[], Double> level) {
    double[][] all = with(columns, gap);
    Margin margin = new Margin(system.layout, all, 0.5, budget);
    List<Candidate> found = new ArrayList<>();
    if (!(margin.value() > 0)) {
      return found;
    }
    double[] x = margin.weights();
    double weight = x[columns.length];
    double[] objective = Vectors.times(-1, Vectors.unit(columns.length, unknown));
    boolean again = true;
    while (again) {
      double[] from = x;
      double[][] copies = Arrays.stream(columns).map(double[]::clone).toArray(double[][]::new);
      double[] slack = Vectors.combination(all, from);
      InteriorPoint path = new InteriorPoint(system.layout, slack, copies, objective, from[unknown], budget);
      do {
        x = Vectors.add(Arrays.copyOf(path.x(), from.length), 1, from);
        found.add(0, system.candidate(level.applyAsDouble(x, weight), weight, x));
        again = x[unknown] > 0 && x[unknown] < RESTART * from[unknown];
      } while (!again && path.gap() > RELATIVE_GAP * x[unknown] && path.step());
    }
    return found;
  }

  private static double[][] with(double[][] columns, double[] last) {
    double[][] all = Arrays.copyOf(columns, columns.length + 1);
    all[columns.length] = last;
    return all;
  }
}
