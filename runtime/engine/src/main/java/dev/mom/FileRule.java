package dev.mom;

import java.nio.file.Path;

/** Lets the host decide which files scripts may use. */
public interface FileRule {
  /**
   * The file to open.
   *
   * @param path as the script wrote it, joined to the script's folder if it has one
   * @throws SecurityException to refuse. The script's error shows its message as a hint.
   */
  Path locate(Path path, boolean writing);
}
