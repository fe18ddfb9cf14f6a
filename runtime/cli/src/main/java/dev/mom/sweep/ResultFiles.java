package dev.mom.sweep;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mom.setting.UsageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A results file and the journal beside it, checked to be this sweep's and locked for it. */
final class ResultFiles implements AutoCloseable {
  private static final String ELSEWHERE =
      "choose another --out, or remove the file to start afresh";

  final Journal journal;

  private final Path out;
  private final Path journalPath;
  private final FileChannel channel;
  private final InputFiles inputs;
  private final CsvFile csv;
  private final boolean resumes;
  private boolean isBroken;

  static ResultFiles open(Path out, SweepPlan plan, Grid grid, InputFiles inputs)
      throws IOException {
    boolean exists = Files.exists(out);
    // Two links to one file must find the same journal.
    Path file = exists ? out.toRealPath() : out;
    Path journal = Path.of(file + ".sweep");
    if (exists ? !Files.isRegularFile(file) || !Files.exists(journal) : Files.isSymbolicLink(out)) {
      throw foreign(out);
    }
    FileChannel channel;
    try {
      channel = FileChannel.open(journal, CREATE, READ, WRITE);
    } catch (IOException e) {
      throw new UsageException(
          "cannot write " + journal + ": " + SweepFailed.reason(e), "choose another --out");
    }
    try {
      return new ResultFiles(out, file, journal, channel, plan, grid, inputs);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private ResultFiles(
      Path out,
      Path file,
      Path journalPath,
      FileChannel channel,
      SweepPlan plan,
      Grid grid,
      InputFiles inputs)
      throws IOException {
    this.out = out;
    this.journalPath = journalPath;
    this.channel = channel;
    this.inputs = inputs;
    lock();
    resumes = Files.exists(file);
    List<String> head =
        List.of(Journal.FORMAT, Journal.VERSION, Digest.of(plan.code), grid.digest());
    JsonLines lines = new JsonLines(channel);
    JsonLines.Line first = lines.at(0);
    if (first == null || !first.words().get(0).equals(Journal.FORMAT)) {
      if (resumes || channel.size() > 0) {
        throw foreign(resumes ? out : journalPath);
      }
    }
    if (resumes && first != null) {
      requireSame(first.words(), head);
      journal = new Journal(lines, first.next(), grid);
      requireSameFiles();
      if (!CsvMatcher.isMadeFrom(file, journal, grid)) {
        throw new UsageException(out + " holds something that this sweep did not write", ELSEWHERE);
      }
    } else {
      lines.endAt(0);
      lines.append(head);
      lines.flush();
      journal = new Journal(lines, channel.size(), grid);
    }
    csv = new CsvFile(file, journal, grid);
    csv.catchUp(false);
  }

  /** The system lets go of the lock when the process ends, however it ends. */
  private void lock() throws IOException {
    UsageException busy =
        new UsageException(
            "another sweep is writing " + out, "wait for it, or choose another --out");
    try {
      if (channel.tryLock() == null) {
        throw busy;
      }
    } catch (OverlappingFileLockException inThisProcess) {
      throw busy;
    }
  }

  private static UsageException foreign(Path file) {
    return new UsageException(file + " exists, and is not this sweep's", "choose another --out");
  }

  private void requireSame(List<String> stored, List<String> head) {
    if (stored.size() != head.size() || !stored.get(1).equals(Journal.VERSION)) {
      throw new UsageException(
          journalPath + " is in a format that this Mom does not read",
          "use the Mom that wrote it, or choose another --out");
    } else if (!stored.get(2).equals(head.get(2))) {
      throw changed("the script");
    } else if (!stored.get(3).equals(head.get(3))) {
      throw changed("the grid of --set values");
    }
  }

  private void requireSameFiles() {
    for (Map.Entry<String, String> file : journal.files.entrySet()) {
      InputFiles.Input now = inputs.input(file.getKey());
      if (now == null || !now.digest().equals(file.getValue())) {
        throw changed(file.getKey());
      }
    }
  }

  private UsageException changed(String what) {
    return new UsageException(what + " has changed since " + out + " was begun", ELSEWHERE);
  }

  /**
   * The journal gets a file's digest before the rows that depend on it, and a row before the CSV.
   */
  void add(List<Row> rows) throws IOException {
    isBroken = true;
    for (InputFiles.Input input = inputs.unrecorded.poll();
        input != null;
        input = inputs.unrecorded.poll()) {
      journal.addFile(input);
    }
    List<Row> inOrder = new ArrayList<>(rows);
    inOrder.sort(Comparator.comparingInt(Row::index));
    for (Row row : inOrder) {
      if (!row.failed() || !row.equals(journal.row(row.index()))) {
        journal.add(row);
        csv.noteAdded(row);
      }
    }
    journal.flush();
    csv.update();
    isBroken = false;
  }

  /** Brings the results file up to date, unless writing has failed already. */
  void catchUp(boolean afterCtrlC) throws IOException {
    if (!isBroken) {
      csv.catchUp(afterCtrlC);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel;
        csv) {
      if (!resumes && journal.stored() == 0) {
        Files.deleteIfExists(journalPath);
      }
    }
  }
}
