package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class BothIT {
  @Test
  void theOneJarRunsBothLanguagesQuietly() throws Exception {
    String java = System.getProperty("java.home") + "/bin/java";
    Process process =
        new ProcessBuilder(java, "-Dsun.misc.unsafe.memory.access=allow", "-jar", "target/both.jar")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(List.of("2", "2", "0.5"), output.lines().toList());
    assertEquals(0, process.waitFor());
  }
}
