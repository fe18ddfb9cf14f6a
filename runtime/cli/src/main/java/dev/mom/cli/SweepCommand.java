package dev.mom.cli;

import dev.mom.cli.console.Console;
import dev.mom.setting.ParamSetting;
import dev.mom.setting.UsageException;
import dev.mom.sweep.Cluster;
import dev.mom.sweep.LocalWorkers;
import dev.mom.sweep.Sweep;
import dev.mom.sweep.SweepPlan;
import dev.mom.sweep.SweepWorkers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** {@code mom sweep}. */
final class SweepCommand implements Command {
  private static final Option SET =
      Arguments.valued("set", "NAME=A,B,C", "A param's values, or a list. It may be repeated.");
  private static final Option OUT =
      Arguments.valued("out", "FILE", "The CSV file for the rows. A stopped sweep goes on in it.");
  private static final Option SPARK =
      Arguments.valued("spark", "MASTER", "Run on Spark, such as at spark://host:7077.");

  @Override
  public String name() {
    return "sweep";
  }

  @Override
  public String operands() {
    return "FILE";
  }

  @Override
  public String summary() {
    return "Run a script for each combination of params, and gather the records that it prints.";
  }

  @Override
  public List<Option> options() {
    return List.of(SET, OUT, ScriptRunner.THREADS, SPARK);
  }

  @Override
  public void run(CommandLine line, Console console) {
    Path script = RunCommand.existing(Arguments.operand(this, line));
    if (!line.hasOption(OUT) || line.getOptionValues(OUT).length > 1) {
      throw new UsageException("mom sweep needs one --out", "write it as in `--out results.csv`");
    }
    List<ParamSetting> settings = new ArrayList<>();
    for (String option : line.hasOption(SET) ? line.getOptionValues(SET) : new String[0]) {
      settings.add(ParamSetting.parse(option));
    }
    Sweep.run(
        SweepPlan.read(script, settings),
        Path.of(line.getOptionValue(OUT)),
        workers(line),
        console.progress,
        () -> console.interrupted);
  }

  private static SweepWorkers workers(CommandLine line) {
    if (!line.hasOption(SPARK)) {
      return new LocalWorkers(ScriptRunner.threads(line));
    }
    if (line.hasOption(ScriptRunner.THREADS)) {
      throw new UsageException(
          "--threads does not go with --spark", "for N threads of Spark, write `--spark local[N]`");
    }
    for (Cluster cluster : ServiceLoader.load(Cluster.class)) {
      return cluster.at(line.getOptionValue(SPARK));
    }
    throw new UsageException(
        "--spark needs Spark, which is not on the class path",
        "start Mom with its launcher, or with spark-submit");
  }
}
