package dev.mom.sweep;

import dev.mom.Diagnostic;
import dev.mom.FileRule;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Script;
import dev.mom.Value;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/** Turns combinations into rows. A process has one for a sweep, which all its threads share. */
public final class CombinationRunner {
  /** The engine's own text names the size of the heap, which differs from machine to machine. */
  private static final String NO_MEMORY = "there is not enough memory";

  final Grid grid;

  private final Mom mom;
  private final Script script;
  private final Map<List<String>, List<String>> headers = new ConcurrentHashMap<>();
  private final ReadWriteLock heap = new ReentrantReadWriteLock();

  /**
   * Compiles the script and evaluates the settings.
   *
   * @param files gets the script's own relative paths as they are written
   */
  public CombinationRunner(SweepPlan plan, FileRule files, BooleanSupplier cancelWhen) {
    Mom.Builder builder = Mom.builder().trusted().keepData().files(files).cancelWhen(cancelWhen);
    mom = builder.build();
    script = mom.compile(new ByteArrayInputStream(plan.code), plan.script);
    grid = new Grid(plan.settings, script, builder.folder(Path.of(plan.workingDirectory)).build());
  }

  /**
   * Runs one combination. Throws only if it is cancelled, or if the file rule threw {@link
   * SweepFailed}.
   */
  public Row row(int index, int threads) {
    Row row = rowUnderLock(heap.readLock(), index, threads);
    // Other combinations may have used up the memory, so this one runs again with no others.
    return row.error().equals(NO_MEMORY) ? rowUnderLock(heap.writeLock(), index, threads) : row;
  }

  private Row rowUnderLock(Lock lock, int index, int threads) {
    lock.lock();
    try {
      return attempt(index, threads);
    } finally {
      lock.unlock();
    }
  }

  private Row attempt(int index, int threads) {
    Grid.Combination combination = grid.at(index);
    List<Value> printed = new ArrayList<>();
    List<Row.Printed> records = new ArrayList<>();
    String error = "";
    try {
      try {
        script.execution().threads(threads).onPrint(printed::add).run(combination.values());
      } finally {
        printed.forEach(value -> addRecords(value, records));
      }
    } catch (MomException e) {
      error =
          switch (e.reason()) {
            case CANCELLED, TIME_LIMIT -> throw e;
            case MEMORY_LIMIT -> NO_MEMORY;
            case ERROR -> mom.value(describe(e.diagnostics().get(0))).toCell();
          };
    } catch (SweepFailed e) {
      throw e;
    } catch (RuntimeException bug) {
      error = "Mom itself failed with " + bug.getClass().getName() + "; please report it";
    }
    return new Row(index, combination.cells(), records, error);
  }

  /** A record or a result is one record, a list holds several, and other values are ignored. */
  private void addRecords(Value value, List<Row.Printed> records) {
    Value.Type type = value.type();
    if (type == Value.Type.TABLE || type == Value.Type.LIST) {
      for (int i = 0; i < value.size(); i++) {
        addRecord(value.get(i), records);
      }
    } else {
      addRecord(value, records);
    }
  }

  private void addRecord(Value value, List<Row.Printed> records) {
    Value record = value.summary();
    if (record.type() == Value.Type.RECORD) {
      List<String> fields = record.fields();
      List<String> cells = new ArrayList<>(fields.size());
      for (String field : fields) {
        cells.add(record.get(field).toCell());
      }
      records.add(new Row.Printed(headers.computeIfAbsent(fields, this::asCells), cells));
    }
  }

  private List<String> asCells(List<String> names) {
    return names.stream().map(name -> mom.value(name).toCell()).toList();
  }

  /** One line without folders, so that it is the same wherever the script ran. */
  private static String describe(Diagnostic fault) {
    StringBuilder text = new StringBuilder();
    fault
        .place()
        .ifPresent(at -> text.append(Path.of(at.source()).getFileName() + ":" + at.line() + ": "));
    text.append(fault.message());
    fault.hints().forEach(hint -> text.append("; ").append(hint));
    return text.isEmpty() ? "it failed" : text.toString().replaceAll("\\p{Cc}", " ");
  }
}
