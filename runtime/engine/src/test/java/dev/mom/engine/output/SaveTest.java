package dev.mom.engine.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.Mom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SaveTest {
  private static final String TABLE =
      """
      [{my_name: "=A1|<b>", x: 1 / 3}, {my_name: "[β], 5%", x: -2e-7}, {my_name: "-5", x: inf}]
      """;

  @TempDir Path folder;

  private String saved(String value, String name) throws IOException {
    Mom.builder().allowWrite(folder).build().eval("save(" + value + ", \"" + name + "\")");
    return Files.readString(folder.resolve(name));
  }

  @Test
  void csvIsExactAndHoldsNoFormulaInAnyLocale() throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(saved(TABLE, "a.CSV"))
          .isEqualTo("my_name,x\n'=A1|<b>,0.3333333333333333\n\"[β], 5%\",-2e-7\n-5,inf\n");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void csvTakesAnyValue() throws IOException {
    assertThat(saved("[1, none]", "a.csv")).isEqualTo("value\n1\n\"\"\n");
    assertThat(saved("[[1, 2]]", "a.csv")).isEqualTo("c0,c1\n1,2\n");
    assertThat(saved("[{a: [1, 2]}, {b: 3}]", "a.csv")).isEqualTo("a,b\n\"[1,2]\",\n,3\n");
  }

  @Test
  void markdownEscapesText() throws IOException {
    assertThat(saved(TABLE, "a.md"))
        .isEqualTo(
            """
            | my_name | x |
            | --- | ---: |
            | =A1\\|\\<b\\> | 0.333333 |
            | \\[β\\], 5% | -2e-7 |
            | -5 | inf |
            """);
  }

  @Test
  void latexEscapesText() throws IOException {
    assertThat(saved(TABLE, "a.tex"))
        .isEqualTo(
            """
            \\begin{tabular}{lr}
            \\hline
            my\\_name & x \\\\
            \\hline
            =A1\\textbar{}\\textless{}b\\textgreater{} & $0.333333$ \\\\
            {[}$\\beta$], 5\\% & $-2 \\times 10^{-7}$ \\\\
            -5 & $\\infty$ \\\\
            \\hline
            \\end{tabular}
            """);
  }

  @Test
  void aFailedSaveLeavesTheOldFileAndNoOther() throws IOException {
    assertThat(saved("{a: 1}", "a.json")).isEqualTo("{\"a\":1}\n");
    String tooDeep = "if true { var a = [none]; for i in range(500) { a = [range(100), a] }; a }";
    assertThatThrownBy(() -> saved(tooDeep, "a.json")).hasMessageContaining("too deep");
    assertThat(folder.resolve("a.json")).hasContent("{\"a\":1}");
    assertThat(folder.toFile().list()).containsExactly("a.json");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsLinksAndPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("real.json"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(folder.resolve("link.json"), file);
    saved("1", "link.json");
    assertThat(file).hasContent("1");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void namesWhatIsWrongWithAPath() throws IOException {
    Files.createDirectory(folder.resolve("folder.csv"));
    assertThatThrownBy(() -> saved("1", "a.xlsx")).hasMessageContaining(".csv, .json");
    assertThatThrownBy(() -> saved("1", "no/a.csv")).hasMessageContaining("folder does not exist");
    assertThatThrownBy(() -> saved("1", "folder.csv")).hasMessageContaining("not a plain file");
  }
}
