package dev.mom.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mom.Mom;
import dev.mom.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;

/** The survey's worker in Java. {@code interfaces.Host} says what it is asked. */
public final class SurveyWorker {
  private SurveyWorker() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Mom mom = Mom.builder().trusted().build()) {
      Runnable work = () -> {};
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        if (line.equals("null")) {
          long start = System.nanoTime();
          work.run();
          System.out.println((System.nanoTime() - start) / 1e9);
        } else {
          // This much JSON is Mom too.
          Value request = mom.eval(line);
          Value workload =
              mom.compile(request.get(0).asString()).run(Map.of("folder", request.get(1)));
          Value given = workload.get("input").call(request.get(2));
          work = () -> workload.get("work").call(given);
          System.out.println(0);
        }
      }
    }
  }
}
