package dev.mom.simulation;

import dev.mom.graph.EuclideanNorm;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.linalg.DenseMatrix;
import dev.mom.problem.DeclaredFacts;
import dev.mom.problem.Problem;
import dev.mom.simulation.Run.Status;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import dev.mom.work.Simd;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Drives one path until it converges, diverges or has taken its steps. */
final class Runner {
  /** A path is one matrix, and this is a little under the JVM's largest array. */
  private static final long MOST_PATH_ENTRIES = 2_000_000_000;

  /** An array's header, and the reference to it. */
  private static final int ARRAY_BYTES = 24;

  /** The operations that a row of a trace counts as: on data, it is a pass over all the rows. */
  private static final double WORK_PER_TRACE_ROW = 1e6;

  /** A check for divergence costs about as much as a step, so most steps have none. */
  private static final int STEPS_BETWEEN_CHECKS = 256;

  /** Costly steps are checked more often: after about a tenth of a second at most. */
  private static final double MOST_WORK_BETWEEN_CHECKS = 1e8;

  /** Declarations are tested at each of the first steps, up to this many operations in all. */
  private static final double WORK_TESTED_IN_FULL = 1e5;

  private final Run.Options options;
  private final Problem problem;
  private final ExperimentGraph dynamics;
  private final Budget budget;

  /**
   * Whether the run calls a host's or a script's function. That may be slow, or answer differently
   * a second time, so such a run is made only once.
   */
  private final boolean foreign;

  private final KernelPlan plan;
  private final Optional<SparsePlan> sparse;
  private final double stepCost;
  private final Kernel kernel;
  private final Stepper stepper;
  private final Kernel.View iterate;
  private final Kernel.View previous;

  /** The gradient's norm at the previous iterate, if each step measures it. */
  private final Kernel.@Nullable View gradientNorm;

  /** f at the previous iterate, if the run is foreign. */
  private final Kernel.@Nullable View objective;

  private final DivergenceCheck divergence;

  /** Tests the problem's declarations, later only at steps that double, to cost next to nothing. */
  private final DeclaredFacts.@Nullable Watch watch;

  private long nextVisit;
  private long reservedIterates;
  private final List<double[]> path = new ArrayList<>();
  private final Trace trace = emptyTrace();

  /** Where the run stopped. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record End(Status status, long step, double[] x) {}

  Runner(Experiment experiment, Run.Options options, Budget budget) {
    this.options = options;
    this.budget = budget;
    problem = experiment.problem();
    watch = problem.declarations().map(declared -> declared.watch(budget)).orElse(null);
    dynamics = new ExperimentGraph(experiment, budget);
    Node x = dynamics.iterate().now();
    KernelProgram moves =
        DivergenceCheck.watching(dynamics.program(List.of(), List.of()), dynamics);
    Node f = problem.objective(x);
    foreign = moves.withOutputs(List.of(f)).traits().foreign();
    boolean measuring = foreign || options.tolerance().isPresent();
    List<Node> outputs = new ArrayList<>();
    if (measuring) {
      Node slope = slope(problem, x, budget);
      // A norm that underflows or overflows is still on the right side of an ordinary tolerance.
      double tolerance = options.tolerance().orElse(0);
      boolean plain = !foreign && EuclideanNorm.isSound(tolerance * tolerance);
      outputs.add(plain ? slope.plainNorm() : slope.norm());
    }
    if (foreign) {
      outputs.add(f);
    }
    plan = dynamics.plan(moves.withOutputs(outputs), 1, options.steps(), budget);
    sparse = measuring ? Optional.empty() : dynamics.sparse();
    stepCost = sparse.map(SparsePlan::stepCost).orElse(plan.stepCost());
    kernel = new Kernel(plan, budget);
    stepper = new Stepper(kernel, sparse, budget);
    iterate = kernel.sequence(dynamics.iterate(), 0);
    previous = kernel.sequence(dynamics.iterate(), 1);
    gradientNorm = measuring ? kernel.output(0) : null;
    objective = foreign ? kernel.output(1) : null;
    divergence = new DivergenceCheck(dynamics, iterate, 0);
  }

  Run run() {
    if (options.keepPath() && options.tolerance().isEmpty()) {
      reservePath(options.steps() + 1);
    }
    End end;
    try (ProgressReporter progress =
        new ProgressReporter(budget, "run", stepCost * options.steps())) {
      end = walk(foreign || options.keepPath() ? 0 : options.steps(), progress);
    }
    dynamics.requireChecks(kernel, 0, end.step());
    if (watch != null) {
      watch.visit(end.x());
    }
    boolean needsNorm = gradientNorm != null && (foreign || end.status() == Status.BUDGET);
    double[] last = measure(problem, needsNorm, budget).apply(end.x());
    Status status = end.status();
    if (!Double.isFinite(last[0]) && !isOnlyOutside(end.x(), last[0])) {
      status = Status.DIVERGED;
    } else if (status == Status.BUDGET && needsNorm && withinTolerance(last[1])) {
      status = Status.CONVERGED;
    }
    if (foreign) {
      trace.add((double) end.step(), last[0], last[1]);
    }
    keep(end.x());
    Trace recorded = foreign ? trace : null;
    Problem measured = problem;
    ExperimentGraph replayed = dynamics;
    Optional<SparsePlan> sameSteps = sparse;
    return new Run(
        status,
        end.step(),
        end.x(),
        last[0],
        options.keepPath() ? Optional.of(pathMatrix()) : Optional.empty(),
        later ->
            recorded != null ? recorded : replay(measured, replayed, sameSteps, end.step(), later));
  }

  /**
   * Runs the path from its start. If it diverges between two checks, it is run again to find the
   * exact step.
   *
   * @param checkAllFrom the step from which every iterate is checked for divergence
   */
  private End walk(long checkAllFrom, ProgressReporter progress) {
    long usual =
        stepper.stride(
            (long)
                Math.max(1, Math.min(STEPS_BETWEEN_CHECKS, MOST_WORK_BETWEEN_CHECKS / stepCost)));
    kernel.start();
    long lastChecked = -1;
    long counted = 0;
    while (true) {
      long step = kernel.step();
      boolean diverged = divergence.hasDiverged(step, budget);
      if (step > lastChecked + 1
          && !stepper.isSparse()
          && (diverged || divergence.mayHaveDivergedSince(lastChecked, kernel))) {
        return walk(lastChecked, progress);
      } else if (diverged) {
        return new End(Status.DIVERGED, step, iterate.vector(0));
      }
      if (step == options.steps()) {
        return new End(Status.BUDGET, step, iterate.vector(0));
      }
      if (watch != null && step >= nextVisit) {
        watch.visit(iterate.vector(0));
        boolean early = !foreign && step < usual && step * plan.stepCost() < WORK_TESTED_IN_FULL;
        nextVisit = early ? step + 1 : Math.max(1, 2 * step);
      }
      if (step >= counted) {
        counted = step + usual;
        dynamics.requireChecks(kernel, 0, step);
        progress.add(stepCost * usual);
        // With a tolerance, the run may end long before its budget.
        long ahead = options.tolerance().isPresent() ? usual : options.steps() - step;
        if (sparse.isEmpty() && Simd.pays(stepCost * Math.min(ahead, options.steps()))) {
          kernel.useVectors();
        }
      }
      lastChecked = step;
      long stride = step >= checkAllFrom ? 1 : Math.min(usual, checkAllFrom - step);
      stride = watch == null ? stride : Math.min(stride, nextVisit - step);
      End converged = advance(DivergenceCheck.stepsToNextCheck(step, stride));
      if (converged != null) {
        boolean unseen = converged.step() > step && step < checkAllFrom;
        return unseen && divergence.mayHaveDivergedSince(step, kernel)
            ? walk(step, progress)
            : converged;
      }
    }
  }

  /** Takes some steps, and returns the end if one of their iterates is within the tolerance. */
  private @Nullable End advance(long steps) {
    double[] x = options.keepPath() ? iterate.vector(0) : null;
    if (gradientNorm == null) {
      stepper.advance(steps, divergence);
    } else {
      for (long i = 0; i < steps; i++) {
        long step = kernel.step();
        kernel.advance(1);
        if (withinTolerance(gradientNorm.number(0))) {
          return new End(Status.CONVERGED, step, previous.vector(0));
        }
        if (objective != null && watch != null) {
          watch.visitIfLow(objective.number(0), () -> previous.vector(0));
        }
        if (objective != null && step % Trace.strideFor(step) == 0) {
          trace.add((double) step, objective.number(0), gradientNorm.number(0));
        }
      }
    }
    if (x != null) {
      keep(x);
    }
    return null;
  }

  private boolean withinTolerance(double norm) {
    return options.tolerance().isPresent() && norm <= options.tolerance().getAsDouble();
  }

  private void keep(double[] x) {
    if (options.keepPath()) {
      reservePath(path.size() + 1L);
      path.add(x);
    }
  }

  /** Makes room for a path of this many iterates, each held in a list and then in a matrix. */
  private void reservePath(long iterates) {
    if (iterates > MOST_PATH_ENTRIES / problem.dim()) {
      throw Refusal.ofArgument(
          "keep_path",
          "a path holds at most " + MOST_PATH_ENTRIES + " numbers",
          "take fewer steps, or read the run's `trace`");
    }
    if (iterates > reservedIterates) {
      budget.reserve(
          (iterates - reservedIterates) * (2L * Double.BYTES * problem.dim() + ARRAY_BYTES));
      reservedIterates = iterates;
    }
  }

  private DenseMatrix pathMatrix() {
    DoubleBuffer entries = DoubleBuffer.allocate(Math.multiplyExact(path.size(), problem.dim()));
    path.forEach(entries::put);
    return new DenseMatrix(path.size(), problem.dim(), entries.array());
  }

  private static Trace replay(
      Problem problem,
      ExperimentGraph dynamics,
      Optional<SparsePlan> sparse,
      long steps,
      Budget budget) {
    KernelPlan plan = dynamics.plan(dynamics.program(List.of(), List.of()), 1, steps, budget);
    Kernel kernel = new Kernel(plan, budget);
    Stepper stepper = new Stepper(kernel, sparse, budget);
    if (sparse.isEmpty() && Simd.pays(plan.stepCost() * steps)) {
      kernel.useVectors();
    }
    Kernel.View iterate = kernel.sequence(dynamics.iterate(), 0);
    UnaryOperator<double[]> measure = measure(problem, true, budget);
    Optional<DeclaredFacts.Watch> watch = problem.declarations().map(it -> it.watch(budget));
    Trace trace = emptyTrace();
    long stride = Trace.strideFor(steps);
    kernel.start();
    try (ProgressReporter progress =
        new ProgressReporter(budget, "trace", WORK_PER_TRACE_ROW * steps / stride)) {
      while (true) {
        double[] measured = measure.apply(iterate.vector(0));
        watch.ifPresent(it -> it.visitIfLow(measured[0], () -> iterate.vector(0)));
        trace.add((double) kernel.step(), measured[0], measured[1]);
        if (kernel.step() == steps) {
          return trace;
        }
        stepper.advanceTo(Math.min(kernel.step() + stride, steps));
        progress.add(WORK_PER_TRACE_ROW);
      }
    }
  }

  private static Trace emptyTrace() {
    return new Trace("k", "f", "grad_norm");
  }

  /** From an iterate to f and, if asked for, the gradient's norm. */
  private static UnaryOperator<double[]> measure(Problem problem, boolean norm, Budget budget) {
    Node x = Node.input(problem.dim());
    Node f = problem.objective(x);
    Node measures = norm ? Node.concat(List.of(f, slope(problem, x, budget).norm())) : f;
    return new CompiledFunction(x, measures).prepare(budget);
  }

  /** The gradient, or what takes its place under a penalty. */
  private static Node slope(Problem problem, Node x, Budget budget) {
    Node gradient = problem.gradient(x);
    return problem
        .penalty()
        .map(penalty -> penalty.slope(x, gradient, problem.smoothness(budget).orElse(0)))
        .orElse(gradient);
  }

  /** Whether f is infinite only because x breaks a constraint, as a start may. */
  private boolean isOnlyOutside(double[] x, double f) {
    if (problem.penalty().isEmpty() || f != Double.POSITIVE_INFINITY) {
      return false;
    }
    Node input = Node.input(x.length);
    return Double.isFinite(new CompiledFunction(input, problem.value(input)).apply(x, budget)[0]);
  }
}
