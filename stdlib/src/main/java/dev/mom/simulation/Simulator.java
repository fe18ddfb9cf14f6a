package dev.mom.simulation;

import dev.mom.analysis.Divergence;
import dev.mom.graph.Graphs;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Rewriter;
import dev.mom.graph.Sequence;
import dev.mom.graph.Shape;
import dev.mom.graph.Update;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.problem.DeclaredFacts;
import dev.mom.problem.ErrorMeasure;
import dev.mom.problem.Problem;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Refusal;
import dev.mom.work.Simd;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an ensemble. The paths of a block share vector instructions, blocks run on threads, and
 * their results are merged in order.
 */
final class Simulator {
  /**
   * A block that records a trace holds all its paths' rows in memory. This allows 64 paths of the
   * longest trace.
   */
  private static final int MOST_TRACED_VALUES = 64 * (Trace.MOST_UNTHINNED_STEPS + 1);

  private static final int STEPS_BETWEEN_CHECKS = 512;

  /** Some milliseconds of operations, which repay handing a task to a thread. */
  private static final double WORK_PER_TASK = 3e7;

  private static final int MOST_PATHS_PER_TASK = 1 << 14;

  private final Ensemble.Options options;
  private final ExperimentGraph dynamics;
  private final OptionalDouble minimum;
  private final Optional<DeclaredFacts> declarations;
  private final Sequence total = new Sequence("total", Shape.NUMBER);
  private final Node inBurnIn;
  private final Node x;
  private final Node measure;
  private final KernelProgram plain;
  private final KernelProgram.Traits traits;

  Simulator(Experiment experiment, Ensemble.Options options, Budget budget) {
    this.options = options;
    Problem problem = experiment.problem();
    dynamics = new ExperimentGraph(experiment, budget);
    x = Node.input(problem.dim());
    declarations = problem.declarations();
    Optional<Node> error = options.measure().at(x, problem, budget);
    if (error.isEmpty() && !measuresGap()) {
      throw Refusal.ofArgument(
          "of", "the distance needs a known minimizer", "measure \"gradient_squared\" instead");
    }
    minimum = error.isPresent() && measuresGap() ? problem.minimum(budget) : OptionalDouble.empty();
    measure =
        new Rewriter(Simulator::withoutGradient)
            .rewrite(error.orElseGet(() -> problem.objective(x)));
    inBurnIn = Node.apply(Op.LESS, Node.STEP, Node.constant((double) options.burnIn()));
    plain = adding(Graphs.substitute(measure, x, dynamics.next()), List.of());
    traits = plain.traits();
  }

  private boolean measuresGap() {
    return options.measure() == ErrorMeasure.GAP;
  }

  /** A call may give f along with its gradient, which the measure has no use for. */
  static Node withoutGradient(Node node) {
    if (node.op() != Op.ELEMENT || node.argument(0).op() != Op.CALL) {
      return node;
    }
    Node call = node.argument(0);
    return call.operator().entryAlone(call, node.index()).orElse(node);
  }

  /** The program whose outputs are the measure at the start and after each step. */
  private KernelProgram traced() {
    Node atStart = Graphs.substitute(measure, x, dynamics.first(dynamics.iterate()));
    Node atNext = Graphs.substitute(measure, x, dynamics.next());
    return adding(atNext, List.of(atStart, atNext));
  }

  private KernelProgram adding(Node value, List<Node> outputs) {
    Update sum = new Update(total, Node.ZERO, total.now().plus(inBurnIn.select(Node.ZERO, value)));
    return DivergenceCheck.watching(dynamics.program(List.of(sum), outputs), dynamics);
  }

  Ensemble summarize(Budget budget) {
    EnsembleTrace trace = traits.foreign() ? new EnsembleTrace(options, budget) : null;
    Pass pass = new Pass(trace, budget);
    pass.run();
    boolean allFinite = pass.diverged == 0;
    double mean = allFinite ? pass.mean.value() : Double.POSITIVE_INFINITY;
    double stderr = allFinite ? pass.mean.standardError() : mean;
    return new Ensemble(
        options.measure(),
        minimum.isPresent() || !measuresGap() ? OptionalDouble.of(mean) : OptionalDouble.empty(),
        measuresGap() ? mean + minimum.orElse(0) : Double.NaN,
        options.paths() > 1 ? OptionalDouble.of(stderr) : OptionalDouble.empty(),
        pass.diverged,
        later -> (trace != null ? trace : retrace(later)).finish());
  }

  private EnsembleTrace retrace(Budget budget) {
    EnsembleTrace trace = new EnsembleTrace(options, budget);
    new Pass(trace, budget).run();
    return trace;
  }

  /** One run of all the paths. */
  private final class Pass {
    final SampleMean mean = new SampleMean();
    int diverged;

    private final @Nullable EnsembleTrace trace;
    private final Budget budget;
    private final KernelPlan plan;
    private final Optional<SparsePlan> sparse;
    private final int lanes;
    private final double work;

    Pass(@Nullable EnsembleTrace trace, Budget budget) {
      this.trace = trace;
      this.budget = budget;
      int room = MOST_TRACED_VALUES / (trace == null ? 1 : trace.rows());
      lanes = BlockSize.of(traits, options.paths(), budget.threads(), room);
      plan = dynamics.plan(trace == null ? plain : traced(), lanes, options.steps(), budget);
      boolean skipsMeasures = trace == null ? options.burnIn() > 0 : trace.stepOf(1) > 1;
      sparse =
          lanes == 1 && skipsMeasures && !traits.foreign() ? dynamics.sparse() : Optional.empty();
      work = plan.stepCost() * options.steps() * Math.ceil(options.paths() / (double) lanes);
    }

    void run() {
      double blocksThatPay = WORK_PER_TASK / (plan.stepCost() * options.steps());
      int mostBlocks = trace == null ? MOST_PATHS_PER_TASK / lanes : 1;
      int pathsPerTask = lanes * (int) Math.max(1, Math.min(mostBlocks, blocksThatPay));
      int tasks = (options.paths() - 1) / pathsPerTask + 1;
      int threads = traits.foreign() ? 1 : Math.min(budget.threads(), tasks);
      Budget each = budget.withThreads(budget.threads() / threads);
      boolean vectors = Simd.pays(work / threads);
      try (ProgressReporter progress = new ProgressReporter(budget, "simulate", work)) {
        ParallelTasks.runInOrder(
            threads,
            tasks,
            () -> {
              Block block = new Block(new Kernel(plan, each), progress);
              if (vectors) {
                block.kernel.useVectors();
              }
              return task -> {
                int first = task * pathsPerTask;
                double[] means = new double[Math.min(pathsPerTask, options.paths() - first)];
                for (int done = 0; done < means.length; done += lanes) {
                  block.run(first + done, Math.min(lanes, means.length - done), means, done);
                }
                return () -> merge(means, block.rows);
              };
            });
      }
    }

    private void merge(double[] means, double[][] rows) {
      for (double pathMean : means) {
        if (Double.isFinite(pathMean)) {
          mean.add(pathMean);
        } else {
          diverged++;
        }
      }
      if (trace != null) {
        trace.add(rows, means.length);
      }
    }

    /** One thread's kernel, which runs one block of paths after another. */
    private final class Block {
      final Kernel kernel;

      /** By row of the trace and by lane. */
      final double[][] rows;

      private final DeclaredFacts.@Nullable Watch watch;
      private double lowestMean;
      private final Stepper stepper;
      private final ProgressReporter progress;
      private final Kernel.View pathNumber;
      private final DivergenceCheck[] divergence = new DivergenceCheck[lanes];

      /** The step at which each lane was seen to have diverged. */
      private final long[] divergedAt = new long[lanes];

      Block(Kernel kernel, ProgressReporter progress) {
        this.kernel = kernel;
        stepper = new Stepper(kernel, sparse, budget);
        this.progress = progress;
        watch = declarations.map(declared -> declared.watch(budget)).orElse(null);
        pathNumber = kernel.input(dynamics.path);
        Kernel.View iterate = kernel.sequence(dynamics.iterate(), 0);
        Arrays.setAll(divergence, lane -> new DivergenceCheck(dynamics, iterate, lane));
        int count = trace == null ? 0 : trace.rows();
        budget.reserve((long) count * lanes * Double.BYTES);
        rows = new double[count][lanes];
      }

      /** Writes the paths' means from {@code at} on: infinite for those that diverged. */
      void run(int firstPath, int paths, double[] means, int at) {
        for (int lane = 0; lane < lanes; lane++) {
          pathNumber.write(lane, (double) firstPath + lane);
        }
        // A host's function may answer differently a second time, so such paths are run only once.
        boolean checkAll = traits.foreign();
        walk(firstPath, paths, checkAll ? 1 : STEPS_BETWEEN_CHECKS);
        if (!checkAll && IntStream.range(0, paths).anyMatch(this::mayHaveDivergedUnseen)) {
          walk(firstPath, paths, 1);
        }
        Kernel.View totals = kernel.sequence(total, 0);
        for (int lane = 0; lane < paths; lane++) {
          means[at + lane] =
              divergedAt[lane] <= options.steps()
                  ? Double.POSITIVE_INFINITY
                  : totals.number(lane) / (options.steps() - options.burnIn());
          if (watch != null && minimum.isPresent() && means[at + lane] < 2 * lowestMean) {
            lowestMean = means[at + lane];
            double[] end = kernel.sequence(dynamics.iterate(), 0).vector(lane);
            watch.visitMean(lowestMean + minimum.getAsDouble(), end);
          }
        }
      }

      private boolean mayHaveDivergedUnseen(int lane) {
        return divergedAt[lane] == Long.MAX_VALUE
            && divergence[lane].mayHaveDivergedSince(0, kernel);
      }

      /** Takes the block's steps from the start, and checks for divergence once in each stride. */
      private void walk(int firstPath, int paths, long stride) {
        Arrays.fill(divergedAt, Long.MAX_VALUE);
        kernel.start();
        int row = 0;
        boolean paused = false;
        while (true) {
          long step = kernel.step();
          long toCheck = stride - step % stride;
          boolean last = step == options.steps();
          boolean alive =
              !(last || paused || step <= Divergence.STEPS_THAT_SET_THE_SCALE || toCheck == stride)
                  || checkDivergence(paths);
          // The first path tests the declarations, where it pauses at a power of 2.
          boolean due = Long.bitCount(step) <= 1;
          if (watch != null && firstPath == 0 && (last || due)) {
            watch.visit(kernel.sequence(dynamics.iterate(), 0).vector(0));
          }
          if (trace != null && step == trace.stepOf(row)) {
            record(kernel.output(step == 0 ? 0 : 1), rows[row++]);
          }
          if (last || (!alive && trace == null)) {
            break;
          }
          long stop = trace == null ? options.steps() : trace.stepOf(row);
          // A step that is measured reads all of x, so it cannot be sparse.
          long unmeasured = (trace == null ? options.burnIn() : stop - 1) - step;
          paused = stepper.isSparse() && unmeasured > 0;
          if (paused) {
            long steps = DivergenceCheck.stepsToNextCheck(step, stepper.stride(toCheck));
            stepper.advance(Math.min(steps, unmeasured), divergence[0]);
          } else {
            kernel.advance(Math.min(DivergenceCheck.stepsToNextCheck(step, toCheck), stop - step));
          }
          progress.add(plan.stepCost() * (kernel.step() - step));
        }
      }

      /** Marks the paths that have diverged, and says whether any is left. */
      private boolean checkDivergence(int paths) {
        long step = kernel.step();
        boolean alive = false;
        for (int lane = 0; lane < paths; lane++) {
          if (divergedAt[lane] > step) {
            dynamics.requireChecks(kernel, lane, step);
            if (divergence[lane].hasDiverged(step, budget)) {
              divergedAt[lane] = step;
            } else {
              alive = true;
            }
          }
        }
        return alive;
      }

      private void record(Kernel.View measure, double[] row) {
        for (int lane = 0; lane < lanes; lane++) {
          double value = measure.number(lane);
          row[lane] = Double.isFinite(value) ? value : Double.POSITIVE_INFINITY;
          if (watch != null && minimum.isPresent() && value < 0) {
            int low = lane;
            watch.visitIfLow(
                value + minimum.getAsDouble(),
                () -> kernel.sequence(dynamics.iterate(), 0).vector(low));
          }
        }
      }
    }
  }
}
