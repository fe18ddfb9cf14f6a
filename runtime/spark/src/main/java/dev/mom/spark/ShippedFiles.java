package dev.mom.spark;

import dev.mom.FileRule;
import dev.mom.sweep.SweepFailed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkFiles;

/**
 * A script's files on an executor: those that the driver has shipped, and none of the machine's.
 */
final class ShippedFiles implements FileRule {
  /** The script needs a file on the driver's machine. */
  static final class Elsewhere extends SweepFailed {
    private static final long serialVersionUID = 1;

    final String name;
    final boolean writing;

    Elsewhere(String name, boolean writing) {
      super(name + " is on the driver's machine", GO_ON);
      this.name = name;
      this.writing = writing;
    }
  }

  private final Map<String, String> shipment = new HashMap<>();
  private final Map<String, Path> links = new HashMap<>();

  /**
   * An import's paths start from the folder where it was found. So each file gets a folder of its
   * own, and this leads back from that to the file's path on the driver.
   */
  private final Map<Path, Path> origins = new HashMap<>();

  synchronized void receive(Map<String, String> more) {
    shipment.putAll(more);
  }

  @Override
  public synchronized Path locate(Path path, boolean writing) {
    Path original = onDriver(path);
    String name = original.toString();
    String shipped = shipment.get(name);
    if (writing || shipped == null) {
      throw new Elsewhere(name, writing);
    }
    Path file = Path.of(SparkFiles.get(shipped)).toAbsolutePath();
    return Files.isRegularFile(file)
        ? links.computeIfAbsent(name, absent -> link(original, file))
        : file;
  }

  private Path onDriver(Path path) {
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      Path origin = origins.get(folder);
      if (origin != null) {
        return origin.resolveSibling(path.subpath(folder.getNameCount(), path.getNameCount()));
      }
    }
    return path;
  }

  private Path link(Path original, Path file) {
    try {
      Path folder =
          Files.createTempDirectory(
              Path.of(SparkFiles.getRootDirectory()).toAbsolutePath(), "mom-link");
      origins.put(folder, original);
      return Files.createSymbolicLink(folder.resolve(original.getFileName()), file);
    } catch (IOException e) {
      throw SweepFailed.cannot("link " + original, e);
    }
  }
}
