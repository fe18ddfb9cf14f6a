package dev.mom.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A quick run of each fuzz target, on the same random edits of its seeds every time. */
class MutationTest {
  private static final int ROUNDS = 600;
  private static final String[] PIECES =
      "\n~\r~ ~\t~,~;~\"~:~#~# ~%~-~.~e~D~0~1~99999999999~1e308~inf~NA~(~]~{~}~=~\\~\0~\u00FF~~~"
          .split("~", -1);

  @ParameterizedTest
  @EnumSource
  void givesAResultOrAClearError(Target target, @TempDir Path folder) throws IOException {
    List<String> seeds = target.seeds();
    SplittableRandom random = new SplittableRandom(1);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] input = edited(seeds.get(round % seeds.size()), random);
      try {
        accepted += target.accepts(input, folder.resolve("input")) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("failed on:\n" + new String(input, UTF_8), e);
      }
    }
    assertThat(accepted).isBetween(1, ROUNDS - 1);
  }

  private static byte[] edited(String seed, SplittableRandom random) {
    StringBuilder bytes = new StringBuilder(new String(seed.getBytes(UTF_8), ISO_8859_1));
    for (int edits = random.nextInt(1, 5); edits > 0; edits--) {
      int at = random.nextInt(bytes.length() + 1);
      int removed = random.nextInt(20) == 0 ? bytes.length() : random.nextInt(3);
      bytes.replace(at, at + removed, PIECES[random.nextInt(PIECES.length)]);
    }
    return bytes.toString().getBytes(ISO_8859_1);
  }
}
