package dev.mom.spark;

import dev.mom.sweep.Cluster;
import dev.mom.sweep.SweepWorkers;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs sweeps on Apache Spark. */
public final class Spark implements Cluster {
  @Override
  public SweepWorkers at(String url) {
    Master master = new Master(url);
    return sweep -> {
      try (JavaSparkContext spark = master.connect(sweep.plan.name())) {
        new Driver(spark, master, sweep).run();
      }
    };
  }
}
