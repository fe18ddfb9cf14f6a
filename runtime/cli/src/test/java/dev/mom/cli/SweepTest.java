package dev.mom.cli;

import static dev.mom.cli.Outcome.good;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String results() throws IOException {
    return Files.readString(folder.resolve("out.csv"));
  }

  private Outcome sweep(String... settings) {
    List<String> line = new ArrayList<>(List.of("sweep", folder.resolve("s.mom").toString()));
    line.addAll(List.of("--threads", "3", "--out", folder.resolve("out.csv").toString()));
    Arrays.stream(settings).forEach(setting -> line.add("--set=" + setting));
    return Outcome.of(line.toArray(new String[0]));
  }

  private void assertRefused(String message, String... settings) throws IOException {
    String before = results();
    Outcome outcome = sweep(settings);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
    assertThat(results()).isEqualTo(before);
  }

  @Test
  void rowsComeInGridOrderAtFullPrecision() throws IOException {
    write("s.mom", "param a = 0; param b = 0; print \"working\"; print {q: a / b}");
    assertThat(sweep("b=3,0", "a=range(3)")).isEqualTo(good(""));
    assertThat(results())
        .isEqualTo(
            """
            b,a,q,error
            3,0,0,
            3,1,0.3333333333333333,
            3,2,0.6666666666666666,
            0,0,nan,
            0,1,inf,
            0,2,inf,
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0     | max(1, 2), 3             | 2; 3
          0     | -1,linspace(0, 1, 3)     | -1; 0; 0.5; 1
          0     | [x^2 for x in [2, 3]]    | 4; 9
          none  | [1, 2],[3, 4]            | "[1,2]"; "[3,4]"
          [0]   | fill(2, 1),fill(1, 3)    | "[1,1]"; [3]
          [0]   | [[1, 2]]                 | "[1,2]"
          "s"   | a.csv, 1,=b              | a.csv; 1; '=b
          "s"   | ["a,b", "c"]             | "a,b"; c
          0     | "\\",{max(1, 2)}","(",1  | \""",2"; (; 1
          none  | nesterov,k -> 1 / k      | nesterov; k -> 1 / k
          """)
  void valuesSplitAtTopLevelCommas(String fallback, String values, String cells)
      throws IOException {
    write("s.mom", "param p = " + fallback);
    assertThat(sweep("p=" + values)).isEqualTo(good(""));
    assertThat(results()).isEqualTo("p,error\n" + cells.replace("; ", ",\n") + ",\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c=1            | b=1            | has no param `c`
          a=1,,2         | b=1            | a value is missing
          a=1,2x         | b=1            | cannot set a to `2x`
          a=[1,2         | b=1            | cannot set a to `[1,2`
          a=[]           | b=1            | the list is empty
          a=1            | a=2            | two --set options for a
          a=range(20000) | b=range(20000) | over 100,000,000 combinations
          """)
  void aWrongGridIsRefusedBeforeAnyWork(String first, String second, String message)
      throws IOException {
    write("s.mom", "param a = 0; param b = 0; save([1], \"ran.csv\")");
    Outcome outcome = sweep(first, second);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
    assertThat(folder.toFile().list()).containsExactly("s.mom");
  }

  @Test
  void columnsAreAllFieldsInTheOrderThatTheyFirstAppear() throws IOException {
    write(
        "s.mom",
        """
        param n = 0; param m = 0
        assert n > 0, "too small"
        if n == 2 { print {n: n, m: m, b: "=1+1", error: 0.5} }
        if n == 3 { print [{a: [1, 2], m: 8}, {b: "x\\ny"}] }
        if n == 4 { print {a: true}; fill(2e9, fill(2e9, 0)) }
        """);
    Outcome outcome = sweep("n=range(5)", "m=7");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("error: 2 of 5 combinations failed").contains("n=0 m=7");
    assertThat(results())
        .isEqualTo(
            """
            n,m,printed_m,b,printed_error,a,error
            0,7,,,,,s.mom:2: too small; n is 0
            1,7,,,,,
            2,7,7,'=1+1,0.5,,
            3,7,8,,,"[1,2]",
            3,7,,"x
            y",,,
            4,7,,,,true,there is not enough memory
            """);
  }

  @Test
  void onlyFailedCombinationsRunAgain() throws IOException {
    write("s.mom", "param f = \"a\"; save([1], \"ran_{f}.csv\"); print read_csv(\"{f}.csv\")");
    write("b.csv", "y,z\n1,2\n");
    assertThat(sweep("f=a,b").status()).isEqualTo(1);
    String failed = results();
    assertThat(sweep("f=a,b").status()).isEqualTo(1);
    assertThat(results())
        .isEqualTo(failed)
        .startsWith("f,y,z,error\na,,,s.mom:1: cannot read a.csv");

    Files.delete(folder.resolve("ran_b.csv"));
    write("a.csv", "x,y\n3,4\n");
    assertThat(sweep("f=a,b")).isEqualTo(good(""));
    assertThat(results()).isEqualTo("f,x,y,z,error\na,3,4,,\nb,,1,2,\n");
    assertThat(folder.resolve("ran_b.csv")).doesNotExist();

    // As a kill leaves it when the journal has the new row, and the file does not.
    write("out.csv", failed);
    assertThat(sweep("f=a,b")).isEqualTo(good(""));
    assertThat(results()).startsWith("f,x,y,z,error\na,3,4,,\n");
  }

  @Test
  void goesOnFromAFileThatIsCutAnywhere() throws IOException {
    write("s.mom", "param n = 0; print {text: \"é,\\n{n}\"}");
    sweep("n=1,2,3");
    String whole = results();
    byte[] bytes = Files.readAllBytes(folder.resolve("out.csv"));
    for (int length = 0; length < bytes.length; length++) {
      Files.write(folder.resolve("out.csv"), Arrays.copyOf(bytes, length));
      assertThat(sweep("n=1,2,3")).isEqualTo(good(""));
      assertThat(results()).isEqualTo(whole);
    }
    write("out.csv", whole.replace("2,\"é,\n2\",\n", ""));
    assertThat(sweep("n=1,2,3")).isEqualTo(good(""));
    assertThat(results()).isEqualTo(whole);
  }

  /** The stored rows are not what the script gives, which shows that they are not run again. */
  @Test
  void goesOnFromAVersionOneJournalWithATornEnd() throws IOException {
    for (String name : List.of("s.mom", "data.csv", "out.csv", "out.csv.sweep")) {
      Files.copy(Path.of("src/test/resources/sweep-version-1", name), folder.resolve(name));
    }
    assertThat(sweep("n=1,2,3,4")).isEqualTo(good(""));
    assertThat(results()).isEqualTo("n,y,error\n1,-1,\n2,20,\n3,-3,\n4,40,\n");

    Path journal = folder.resolve("out.csv.sweep");
    Files.writeString(journal, Files.readString(journal).replace("sweep\",\"1\"", "sweep\",\"2\""));
    assertRefused("a format that this Mom does not read", "n=1,2,3,4");
  }

  @ParameterizedTest
  @CsvSource({"s.mom,the script", "lib/l.mom,lib/l.mom", "lib/2.csv,lib/2.csv"})
  void aChangedFileIsRefused(String file, String named) throws IOException {
    write("s.mom", "import \"lib/l.mom\"; param n = 1; print data(n)");
    write("lib/l.mom", "fn data(n) = read_csv(\"{n}.csv\")");
    write("lib/1.csv", "y\n1\n");
    write("lib/2.csv", "y\n2\n");
    assertThat(sweep("n=1,2")).isEqualTo(good(""));
    assertRefused("the grid of --set values has changed", "n=2,1");
    String before = Files.readString(folder.resolve(file));
    write(file, before + "\n");
    assertRefused(named + " has changed", "n=1,2");
    write(file, before);
    assertThat(sweep("n=1,2")).isEqualTo(good(""));
  }

  @Test
  void whatIsNotItsOwnIsNeverTouched() throws IOException {
    write("s.mom", "param n = 1; print {y: n}");
    write("out.csv", "n,y,error\n");
    assertRefused("is not this sweep's", "n=1,2");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("s.mom", "out.csv");

    Files.move(folder.resolve("out.csv"), folder.resolve("out.csv.sweep"));
    assertThat(sweep("n=1,2").err()).contains("out.csv.sweep exists");
    assertThat(folder.resolve("out.csv.sweep")).hasContent("n,y,error\n");

    Files.delete(folder.resolve("out.csv.sweep"));
    sweep("n=1,2");
    for (String edited : List.of("notes", "n,y,error\n1,9,\n2,2,\n", results() + "3,3,\n")) {
      write("out.csv", edited);
      assertRefused("something that this sweep did not write", "n=1,2");
    }
    Files.delete(folder.resolve("out.csv"));
    assertThat(sweep("n=5")).isEqualTo(good(""));
    assertThat(results()).isEqualTo("n,y,error\n5,5,\n");
  }

  @Test
  void aScriptCannotChangeDataThatIsKept() throws IOException {
    write(
        "s.mom",
        "param n = 1; save([{y: n}], \"t.csv\"); print read_csv(\"t.csv\"); save([1], \"t.csv\")");
    assertThat(sweep("n=1").err()).contains("a sweep's data must stay as it was read");
  }
}
