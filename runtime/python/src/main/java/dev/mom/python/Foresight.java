package dev.mom.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.MomException;
import dev.mom.Value;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sends with a result the numbers that Python has lately read from others. A loop reads the same
 * fields of each, and asking for one takes several times as long as computing it. A field that
 * fails or turns out slow is left for Python to ask for.
 */
final class Foresight {
  private static final int MOST_FIELDS = 8;

  /** Asking costs little beside a field that takes longer. */
  private static final long QUICK_NANOS = 1500;

  /** Python reads what it is sent in silence. Whether it still does shows when it has to ask. */
  private static final int RESULTS_UNTIL_FORGOTTEN = 1024;

  /** Some fields' names, and each as a reply has it. */
  private record Wanted(List<String> names, List<byte[]> encoded) {
    static final Wanted NONE = of(List.of());

    static Wanted of(List<String> names) {
      return new Wanted(names, names.stream().map(name -> (name + " ").getBytes(UTF_8)).toList());
    }
  }

  private volatile Wanted wanted = Wanted.NONE;

  /** A count that threads miss only delays forgetting. */
  private int results;

  /** Notes that Python has asked for a result's number, which took this long. */
  void asked(String name, long nanos) {
    List<String> names = wanted.names();
    if (nanos < QUICK_NANOS && names.size() < MOST_FIELDS && !names.contains(name)) {
      wanted = Wanted.of(Stream.concat(names.stream(), Stream.of(name)).toList());
    }
  }

  /** Adds to a reply the names of some fields of its result, their numbers, and their count. */
  void addTo(Reply reply, Value result, Caller caller) {
    Wanted fields = wanted;
    if (fields.names().isEmpty()) {
      return;
    }
    if (++results % RESULTS_UNTIL_FORGOTTEN == 0) {
      wanted = Wanted.NONE;
    }
    caller.hurry(true);
    try {
      add(reply, result, fields, result.numbers(fields.names()));
    } catch (MomException | Caller.Unwanted failure) {
      wanted = Wanted.NONE;
    } finally {
      caller.hurry(false);
    }
  }

  private static void add(Reply reply, Value result, Wanted fields, double[] numbers) {
    int count = 0;
    for (int i = 0; i < numbers.length; i++) {
      if (!Double.isNaN(numbers[i])
          && !Reply.isInteger(result, fields.names().get(i), numbers[i])) {
        reply.append(fields.encoded().get(i));
        numbers[count++] = numbers[i];
      }
    }
    reply.append(numbers, count);
  }
}
