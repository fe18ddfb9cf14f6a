package dev.mom.report.playground;

import dev.mom.FileRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Notes the files that one run of a script reads, and tells when one has changed. It looks at them
 * itself, as the JDK's WatchService misses links and network drives, and is slow on macOS.
 */
public final class FollowedFiles implements FileRule {
  /** Soon enough to seem immediate after a save. */
  public static final long MILLISECONDS_BETWEEN_LOOKS = 100;

  private final Map<Path, List<Object>> stamps = new HashMap<>();

  /** These are not followed, or a script that writes what it reads would never come to rest. */
  private final Set<Path> written = new HashSet<>();

  private volatile long nextLook = System.nanoTime();
  private volatile boolean changed;

  @Override
  public synchronized Path locate(Path path, boolean writing) {
    Path file = path.toAbsolutePath().normalize();
    if (writing) {
      written.add(file);
      stamps.remove(file);
    } else if (!written.contains(file)) {
      stamps.computeIfAbsent(file, FollowedFiles::stamp);
    }
    return path;
  }

  public synchronized Set<Path> paths() {
    return Set.copyOf(stamps.keySet());
  }

  /** Whether a file has been changed, made or deleted since it was read. It is cheap to ask. */
  public boolean changed() {
    if (!changed && System.nanoTime() - nextLook >= 0) {
      look();
    }
    return changed;
  }

  private synchronized void look() {
    nextLook = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MILLISECONDS_BETWEEN_LOOKS);
    if (stamps.entrySet().stream().anyMatch(it -> !stamp(it.getKey()).equals(it.getValue()))) {
      changed = true;
    }
  }

  private static List<Object> stamp(Path file) {
    try {
      BasicFileAttributes seen = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(seen.lastModifiedTime(), seen.size(), seen.fileKey());
    } catch (IOException absent) {
      return List.of();
    }
  }
}
