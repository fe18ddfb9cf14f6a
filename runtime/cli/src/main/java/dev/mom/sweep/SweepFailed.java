package dev.mom.sweep;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A sweep could not go on, or some of its combinations failed. Its finished rows are kept. */
public class SweepFailed extends RuntimeException {
  private static final long serialVersionUID = 1;

  public static final String GO_ON =
      "finished rows are kept, and the same command goes on from them";

  public final String hint;

  public SweepFailed(String message, String hint) {
    super(message, null, false, false);
    this.hint = hint;
  }

  /**
   * A failure of a file.
   *
   * @param action such as "read data.csv"
   */
  public static SweepFailed cannot(String action, IOException cause) {
    return new SweepFailed("cannot " + action + ": " + reason(cause), GO_ON);
  }

  static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof NoSuchFileException) {
      return "there is no such file or folder";
    }
    return String.valueOf(
        failure instanceof FileSystemException known ? known.getReason() : failure.getMessage());
  }
}
