package dev.mom.spark;

import dev.mom.sweep.InputFiles;
import dev.mom.sweep.SweepFailed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** Sends the driver's files to the executors. Only running a script tells which ones it reads. */
final class Shipper {
  /** Stands for a file that the driver does not have. Nothing is shipped under this name. */
  private static final String ABSENT = "mom-absent";

  private static final String FOLDER = ".";

  private final JavaSparkContext spark;
  private final InputFiles inputs;
  private final Map<String, String> byName = new HashMap<>();
  private final Map<Path, String> byFile = new HashMap<>();

  Shipper(JavaSparkContext spark, InputFiles inputs) {
    this.spark = spark;
    this.inputs = inputs;
  }

  /** For each path from the script's folder, the name that {@link SparkFiles} has for its file. */
  Map<String, String> shipment() {
    return Map.copyOf(byName);
  }

  void ship(String name) {
    if (!byName.containsKey(name)) {
      try {
        byName.put(name, send(Path.of(name)));
      } catch (IOException e) {
        throw SweepFailed.cannot("ship " + name, e);
      }
    }
  }

  private String send(Path path) throws IOException {
    Path file = inputs.locate(path, false);
    if (Files.isDirectory(file)) {
      return FOLDER;
    } else if (!Files.exists(file)) {
      return ABSENT;
    } else if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a plain file");
    }
    String shipped = byFile.get(file.toRealPath());
    if (shipped == null) {
      // Ship a uniquely named copy: Spark ignores folders in a name, and an executor that joins
      // later would read the original after it may have changed.
      shipped = "mom-file-" + byFile.size();
      Path copies = Files.createDirectories(Path.of(SparkFiles.getRootDirectory(), "mom-copies"));
      Path copy = Files.copy(file, copies.resolve(shipped));
      // This throws if the file has changed since the sweep took its digest.
      inputs.locate(path, false);
      spark.addFile(copy.toUri().toString());
      byFile.put(file.toRealPath(), shipped);
    }
    return shipped;
  }
}
