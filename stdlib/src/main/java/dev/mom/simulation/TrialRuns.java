package dev.mom.simulation;

import dev.mom.graph.Node;
import dev.mom.graph.Rewriter;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.method.Tuning;
import dev.mom.noise.Noise;
import dev.mom.problem.Problem;
import dev.mom.simulation.TrialBlock.Lane;
import dev.mom.simulation.TrialScore.Status;
import dev.mom.simulation.sparse.SparsePlan;
import dev.mom.work.Budget;
import dev.mom.work.ParallelTasks;
import dev.mom.work.Refusal;
import dev.mom.work.Simd;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Runs many tunings on the same paths, and scores where they end. Tunings that differ only in
 * numbers share one compiled kernel, and fill its lanes and the threads. The scores are the same on
 * any number of threads. One thread at a time may use an instance.
 */
public final class TrialRuns {
  /** A schedule that cannot be traced has a kernel to itself, which is never used again. */
  private static final int MOST_KERNELS_KEPT = 64;

  /** What a step costs a run beside its arithmetic, in operations. */
  private static final double STEP_OVERHEAD = 50;

  /** A call of a host's or a script's function takes as long as this many operations. */
  private static final double FOREIGN_CALL = 1e5;

  /** A method's own arithmetic on vectors this short takes at most so many operations an entry. */
  private static final int SHORT_VECTOR = 64;

  private static final int OPERATIONS_PER_ENTRY = 32;

  /** The last value's pass over the data serves this many lanes at once. */
  private static final int SHARED_PASS = 8;

  /** The number that fixes a run's random numbers, as in an {@link Ensemble}, and its start. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Path(long number, double[] start) {}

  /** A step at which a run stops if its value is above a limit. */
  public record Checkpoint(long step, double limit) {}

  private final Problem problem;
  private final Noise noise;
  private final long steps;
  private final long seed;
  private final Optional<ToDoubleFunction<double[]>> measure;
  private final Budget budget;
  private final Node point;
  private final KernelProgram value;
  private final Map<Integer, KernelPlan> valuePlans = new HashMap<>();
  private final Map<List<?>, SharedKernel> kernels = new HashMap<>();

  /**
   * Prepares runs of some steps.
   *
   * @param value f or its gap at a point, which checkpoints compare
   * @param measure what a run is scored by, if not by that value. The calling thread computes it
   */
  public TrialRuns(
      Problem problem,
      Noise noise,
      long steps,
      long seed,
      UnaryOperator<Node> value,
      Optional<ToDoubleFunction<double[]>> measure,
      Budget budget) {
    if (steps < 1) {
      throw Refusal.ofArgument("steps", "`steps` must be at least 1");
    }
    this.problem = problem;
    this.noise = noise;
    this.steps = steps;
    this.seed = seed;
    this.measure = measure;
    this.budget = budget;
    point = Node.input(problem.dim());
    Node alone = new Rewriter(Simulator::withoutGradient).rewrite(value.apply(point));
    this.value = new KernelProgram(List.of(point), List.of(), List.of(alone));
  }

  public long steps() {
    return steps;
  }

  /** Whether runs are scored by the value that checkpoints compare. */
  public boolean scoresByValue() {
    return measure.isEmpty();
  }

  /** Paths with consecutive numbers, from the problem's start. */
  public List<Path> paths(long first, int count) {
    double[] start = problem.start();
    return LongStream.range(first, first + count).mapToObj(i -> new Path(i, start)).toList();
  }

  /** About how many operations one run of a tuning takes, with its value at the end. */
  public double runCost(Tuning tuning) {
    SharedKernel shared = kernelFor(tuning);
    double arithmetic = shared.sparse.map(SparsePlan::stepCost).orElse(shared.traits.cost());
    double step = arithmetic + STEP_OVERHEAD + (shared.traits.foreign() ? FOREIGN_CALL : 0);
    return step * steps + shared.sparse.map(SparsePlan::setupCost).orElse(0.0) + valueCost();
  }

  /** About how many operations the value at one checkpoint takes. */
  public double valueCost() {
    return value.traits().cost();
  }

  /** Whether a tuning's runs differ from path to path. */
  public boolean isRandom(Tuning tuning) {
    return !noise.terms().isEmpty() || kernelFor(tuning).draws;
  }

  /** The value at the problem's start. */
  public double startingValue() {
    Kernel kernel = new Kernel(valuePlan(1), budget);
    kernel.input(point).write(0, problem.start());
    kernel.start();
    return kernel.output(0).number(0);
  }

  /** Runs each tuning on each path, to the end. */
  public List<TrialScore> score(List<Tuning> tunings, List<Path> paths) {
    return score(tunings, paths, List.of());
  }

  /** The same, but a run's value is the mean of those at some earlier steps and at the end. */
  public List<TrialScore> scoreAveraged(
      List<Tuning> tunings, List<Path> paths, List<Long> earlier) {
    List<List<Lane>> trials = lanesOf(tunings, paths);
    run(
        trials,
        earlier.stream().map(step -> new Checkpoint(step, Double.POSITIVE_INFINITY)).toList());
    for (List<Lane> runs : trials) {
      runs.forEach(
          run ->
              run.value = run.progress.stream().mapToDouble(it -> it).average().orElse(run.value));
    }
    return trials.stream().map(this::scoreOf).toList();
  }

  /** As {@link #score(List, List)}, but a tuning whose first run stops early gets no others. */
  public List<TrialScore> score(
      List<Tuning> tunings, List<Path> paths, List<Checkpoint> checkpoints) {
    List<List<Lane>> trials = lanesOf(tunings, paths);
    if (checkpoints.isEmpty()) {
      run(trials, checkpoints);
    } else {
      run(trials.stream().map(runs -> runs.subList(0, 1)).toList(), checkpoints);
      run(
          trials.stream()
              .filter(runs -> runs.size() > 1 && runs.get(0).status == Status.FINISHED)
              .map(runs -> runs.subList(1, runs.size()))
              .toList(),
          List.of());
    }
    return trials.stream().map(this::scoreOf).toList();
  }

  private List<List<Lane>> lanesOf(List<Tuning> tunings, List<Path> paths) {
    budget.reserve((long) tunings.size() * paths.size() * problem.dim() * Double.BYTES);
    List<List<Lane>> trials = new ArrayList<>();
    for (Tuning tuning : tunings) {
      TuningNumbers numbers = TuningNumbers.of(tuning, problem, budget);
      trials.add(paths.stream().map(path -> new Lane(numbers, path)).toList());
    }
    return trials;
  }

  private TrialScore scoreOf(List<Lane> runs) {
    Lane first = runs.get(0);
    Lane worst =
        runs.stream()
            .filter(run -> run.status != null)
            .max(
                Comparator.comparing((Lane run) -> Objects.requireNonNull(run.status))
                    .thenComparingLong(run -> -run.steps))
            .orElseThrow();
    Status status = Objects.requireNonNull(worst.status);
    double mean = Double.POSITIVE_INFINITY;
    double stderr = 0;
    if (status == Status.FINISHED) {
      SampleMean sample = new SampleMean();
      for (Lane run : runs) {
        double measured = measure.isPresent() ? measure.get().applyAsDouble(run.x) : run.value;
        if (!Double.isFinite(measured)) {
          return TrialScore.failed(
              Refusal.ofArgument("measure", "the measure is not finite where the runs end"));
        }
        sample.add(measured);
      }
      mean = sample.value();
      stderr = runs.size() > 1 ? sample.standardError() : 0;
    }
    return new TrialScore(
        status, worst.steps, mean, stderr, first.progress, first.x, worst.failure);
  }

  /** Some lanes that fit one kernel. */
  private record Block(SharedKernel shared, KernelPlan plan, KernelPlan value, List<Lane> lanes) {}

  /** Takes an equal number of runs for each tuning. */
  private void run(List<List<Lane>> trials, List<Checkpoint> checkpoints) {
    Map<List<?>, List<List<Lane>>> alike = new LinkedHashMap<>();
    for (List<Lane> runs : trials) {
      alike.computeIfAbsent(keyOf(runs.get(0).tuning), unused -> new ArrayList<>()).add(runs);
    }
    List<Block> blocks = new ArrayList<>();
    alike.values().forEach(group -> blocks.addAll(blocksOf(group)));
    if (blocks.isEmpty()) {
      return;
    }
    boolean foreign =
        value.traits().foreign()
            || blocks.stream().anyMatch(block -> block.shared.traits.foreign());
    int threads = foreign ? 1 : Math.min(budget.threads(), blocks.size());
    Budget each = budget.withThreads(budget.threads() / threads);
    double work =
        blocks.stream()
            .filter(block -> !isMostlyCalls(block.shared))
            .mapToDouble(block -> block.plan.stepCost() * steps)
            .sum();
    boolean vectors = work > 0 && Simd.pays(work / threads);
    ParallelTasks.run(
        threads, blocks.size(), () -> task -> run(blocks.get(task), checkpoints, vectors, each));
  }

  /**
   * Whether a step is a few short vectors around a call that serves one path, such as a batch's
   * gradient. Lanes then gain nothing, and vector code for each family costs seconds to compile.
   */
  private boolean isMostlyCalls(SharedKernel shared) {
    KernelProgram.Traits step = shared.traits;
    return !step.readsMatrix()
        && step.longestVector() <= SHORT_VECTOR
        && step.cost() > OPERATIONS_PER_ENTRY * SHORT_VECTOR
        && valueCost() < step.cost() * steps / SHARED_PASS;
  }

  private List<Block> blocksOf(List<List<Lane>> group) {
    SharedKernel shared = kernelFor(group.stream().map(runs -> runs.get(0).tuning).toList());
    // Lanes on the same path read the same rows of data, so they go side by side.
    List<Lane> lanes = new ArrayList<>();
    for (int path = 0; path < group.get(0).size(); path++) {
      for (List<Lane> runs : group) {
        lanes.add(runs.get(path));
      }
    }
    int width =
        isMostlyCalls(shared)
            ? 1
            : BlockSize.of(shared.traits, lanes.size(), budget.threads(), Integer.MAX_VALUE);
    List<Block> blocks = new ArrayList<>();
    for (int from = 0; from < lanes.size(); from += width) {
      List<Lane> some = lanes.subList(from, Math.min(from + width, lanes.size()));
      blocks.add(new Block(shared, shared.plan(width, budget), valuePlan(width), some));
    }
    return blocks;
  }

  private void run(Block block, List<Checkpoint> checkpoints, boolean vectors, Budget each) {
    Kernel kernel = new Kernel(block.plan, each);
    Kernel measuring = new Kernel(block.value, each);
    if (vectors) {
      kernel.useVectors();
    }
    TrialBlock runs = new TrialBlock(block.shared, kernel, block.plan.paths(), block.lanes, each);
    List<Checkpoint> stops = new ArrayList<>(checkpoints);
    stops.add(new Checkpoint(steps, Double.POSITIVE_INFINITY));
    for (Checkpoint stop : stops) {
      if (runs.advanceTo(stop.step())) {
        runs.measure(measuring, measuring.input(point), stop.limit());
      }
    }
    for (Lane lane : block.lanes) {
      lane.status = Objects.requireNonNullElse(lane.status, Status.FINISHED);
    }
  }

  private KernelPlan valuePlan(int lanes) {
    return valuePlans.computeIfAbsent(lanes, unused -> new KernelPlan(value, lanes, budget));
  }

  /** The worst-case noise is derived from the tuning, so no two tunings share it. */
  private List<?> keyOf(TuningNumbers tuning) {
    boolean alone = noise.terms().stream().anyMatch(WorstCaseNoise.class::isInstance);
    return alone ? List.of(tuning.tuning()) : tuning.structure().operations();
  }

  private SharedKernel kernelFor(Tuning tuning) {
    return kernelFor(List.of(TuningNumbers.of(tuning, problem, budget)));
  }

  private SharedKernel kernelFor(List<TuningNumbers> tunings) {
    List<?> key = keyOf(tunings.get(0));
    SharedKernel known = kernels.get(key);
    if (known == null || !known.serves(tunings)) {
      if (kernels.size() >= MOST_KERNELS_KEPT) {
        kernels.clear();
      }
      known = new SharedKernel(tunings, problem, noise, seed, budget);
      kernels.put(key, known);
    }
    return known;
  }
}
