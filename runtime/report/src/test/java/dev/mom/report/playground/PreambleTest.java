package dev.mom.report.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.Mom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreambleTest {
  @Test
  void aScriptMayReuseANameOfAFileThatItImports(@TempDir Path folder) throws IOException {
    Path part = Files.writeString(folder.resolve("part.mom"), "let c = 2\nfn scaled(x) = c * x");
    String code = "import \"./part.mom\"\nparam n = 1\nlet c = 3";
    Path script = Files.writeString(folder.resolve("study.mom"), code);
    Mom mom = Mom.builder().allowRead(folder).build();
    String copy = Preamble.of(mom, script, Map.of("n", "10"), Set.of(script, part));
    assertThat(mom.eval(copy + "scaled(n) + c").asDouble()).isEqualTo(23);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.csv", "./x.csv", "../work/x.csv"})
  void aCopyFindsItsDataFromAnotherFolder(String path, @TempDir Path root) throws IOException {
    Path folder = Files.createDirectory(root.resolve("work"));
    Path data = Files.writeString(folder.resolve("x.csv"), "a,b\n2,3\n4,5\n");
    String code = "param n = 1\nlet t = read_csv(\"" + path + "\")";
    Path script = Files.writeString(folder.resolve("study.mom"), code);
    Mom mom = Mom.builder().allowRead(root).build();
    String copy = Preamble.of(mom, script, Map.of("n", "10"), Set.of(script, data));
    assertThat(mom.eval(copy + "n * sum(t.a)").asDouble()).isEqualTo(60);
  }
}
