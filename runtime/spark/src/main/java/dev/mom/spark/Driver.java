package dev.mom.spark;

import dev.mom.sweep.Row;
import dev.mom.sweep.Sweep;
import dev.mom.sweep.SweepFailed;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;
import scala.util.Try;

/**
 * Keeps Spark supplied with tasks of about a second, and stores each one's rows as it ends. Spark
 * runs a lost task again, and hands over each task's result once.
 */
final class Driver {
  private static final double TASK_NANOS = 1e9;
  private static final int MOST_IN_A_TASK = 10_000;

  /** How fast tasks may grow, as the first combinations may be the cheap ones. */
  private static final int GROWTH = 16;

  private static final long MILLISECONDS_BETWEEN_POLLS = 50;

  private final JavaSparkContext spark;
  private final Master master;
  private final Sweep sweep;
  private final Shipper shipper;
  private final UUID id = UUID.randomUUID();
  private final BlockingQueue<SweepTask.Result> results = new LinkedBlockingQueue<>();
  private final List<SimpleFutureAction<BoxedUnit>> jobs = new ArrayList<>();
  private final Queue<Integer> handedBack = new PriorityQueue<>();
  private int running;
  private int taskSize = 1;
  private long executorSeen = System.nanoTime();

  Driver(JavaSparkContext spark, Master master, Sweep sweep) {
    this.spark = spark;
    this.master = master;
    this.sweep = sweep;
    this.shipper = new Shipper(spark, sweep.inputs);
  }

  void run() {
    sweep.inputs.opened().forEach(shipper::ship);
    while (running > 0 || waiting() > 0) {
      SweepTask.Result result = nextResult();
      sweep.accept(result == null ? List.<Row>of() : result.rows());
      if (result != null) {
        takeResult(result);
      }
      checkCluster();
      submitMoreTasks();
    }
  }

  private int waiting() {
    return handedBack.size() + sweep.untaken();
  }

  private SweepTask.@Nullable Result nextResult() {
    try {
      return results.poll(running == 0 ? 0 : MILLISECONDS_BETWEEN_POLLS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw master.failed(e);
    }
  }

  private void takeResult(SweepTask.Result result) {
    running--;
    if (result.failure() != null) {
      throw result.failure();
    }
    handedBack.addAll(result.undone());
    result.wanted().forEach(shipper::ship);
    if (!result.rows().isEmpty()) {
      double fitting = result.rows().size() * TASK_NANOS / result.nanos();
      taskSize = (int) Math.max(1, Math.min(fitting, Math.min(GROWTH * taskSize, MOST_IN_A_TASK)));
    }
  }

  /** Keeps one or two tasks waiting for each core. */
  private void submitMoreTasks() {
    int cores = spark.defaultParallelism();
    List<int[]> batches = new ArrayList<>();
    while (running <= 2 * cores && batches.size() < cores && waiting() > 0) {
      // Tasks shrink towards the end, so that the cores finish together.
      int size = Math.max(1, Math.min(taskSize, waiting() / cores));
      batches.add(
          handedBack.isEmpty()
              ? sweep.take(size)
              : IntStream.range(0, Math.min(size, handedBack.size()))
                  .map(i -> handedBack.remove())
                  .toArray());
    }
    if (!batches.isEmpty()) {
      submit(batches);
    }
  }

  private void submit(List<int[]> batches) {
    List<Object> partitions = new ArrayList<>(IntStream.range(0, batches.size()).boxed().toList());
    running += batches.size();
    jobs.add(
        spark
            .sc()
            .submitJob(
                spark.parallelize(batches, batches.size()).rdd(),
                new SweepTask(id, sweep.plan, shipper.shipment()),
                CollectionConverters.asScala(partitions).toSeq(),
                (partition, result) -> {
                  results.add(result);
                  return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT));
  }

  /** Spark would wait for ever on a standalone cluster that has no room. */
  private void checkCluster() {
    jobs.removeIf(this::hasEnded);
    if (spark.sc().isStopped()) {
      throw master.failed(new IllegalStateException("the application was stopped"));
    }
    if (!master.isStandalone() || spark.sc().getExecutorIds().nonEmpty()) {
      executorSeen = System.nanoTime();
    } else if (System.nanoTime() - executorSeen > Master.PATIENCE.toNanos()) {
      throw new SweepFailed(
          master.url + " has given the sweep no executor for " + Master.PATIENCE.toSeconds() + " s",
          "check that it has workers with free cores and memory; " + SweepFailed.GO_ON);
    }
  }

  private boolean hasEnded(SimpleFutureAction<BoxedUnit> job) {
    if (!job.isCompleted()) {
      return false;
    }
    Try<BoxedUnit> outcome = job.value().get();
    if (outcome.isFailure()) {
      throw master.failed(outcome.failed().get());
    }
    return true;
  }
}
