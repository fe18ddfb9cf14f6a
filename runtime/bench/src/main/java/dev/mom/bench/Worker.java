package dev.mom.bench;

import dev.mom.Mom;
import dev.mom.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Mom's side of a benchmark. Runs a script that ends in a function, then calls that function for
 * each byte of standard input and prints its result as a line of JSON.
 */
public final class Worker {
  private Worker() {}

  /** Takes the script, then its params as name=value, with each value written in Mom. */
  public static void main(String[] arguments) throws IOException {
    try (Mom mom = Mom.builder().trusted().build()) {
      Map<String, Value> params = new HashMap<>();
      for (String setting : Arrays.asList(arguments).subList(1, arguments.length)) {
        int equals = setting.indexOf('=');
        params.put(setting.substring(0, equals), mom.eval(setting.substring(equals + 1)));
      }
      Value work = mom.compile(Path.of(arguments[0])).run(params);
      while (System.in.read() >= 0) {
        System.out.println(work.call().toJson());
      }
    }
  }
}
