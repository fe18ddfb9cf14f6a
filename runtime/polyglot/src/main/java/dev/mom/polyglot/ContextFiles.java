package dev.mom.polyglot;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage.Env;
import dev.mom.FileRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;

/**
 * The files that a context allows. The engine opens the machine's files itself, so each is first
 * opened through the context's file system, which may refuse.
 */
record ContextFiles(Env env) implements FileRule {
  @Override
  public Path locate(Path path, boolean writing) {
    if (!env.isFileIOAllowed()) {
      throw new SecurityException("the context allows no access to files; see `allowIO`");
    }
    try {
      TruffleFile file = env.getPublicTruffleFile(path.toString());
      boolean fresh = writing && !file.exists();
      file.newByteChannel(fresh ? Set.of(WRITE, CREATE_NEW) : Set.of(writing ? WRITE : READ))
          .close();
      try {
        return onTheMachine(file);
      } finally {
        if (fresh) {
          file.delete();
        }
      }
    } catch (NoSuchFileException e) {
      throw new SecurityException("there is no such " + (writing ? "folder" : "file"), e);
    } catch (IOException | UnsupportedOperationException e) {
      throw new SecurityException("it cannot be opened: " + e.getMessage(), e);
    }
  }

  private static Path onTheMachine(TruffleFile file) throws IOException {
    Path same = Path.of(file.getAbsoluteFile().getPath());
    if (!Files.exists(same)
        || !Files.getLastModifiedTime(same).equals(file.getLastModifiedTime())) {
      throw new SecurityException("Mom cannot use the files of a virtual file system");
    }
    return same;
  }
}
