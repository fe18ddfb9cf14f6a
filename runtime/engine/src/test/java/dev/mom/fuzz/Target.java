package dev.mom.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.syntax.Source;
import dev.mom.syntax.format.Formatter;
import dev.mom.syntax.parser.Parser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A reader of users' bytes. Whatever they are, it gives a result or a clear error. */
enum Target {
  SCRIPT {
    @Override
    List<String> seeds() throws IOException {
      return scripts();
    }

    @Override
    void read(byte[] input, Path file) {
      MOM.compile(new ByteArrayInputStream(input), "fuzzed");
    }
  },

  FORMAT {
    @Override
    List<String> seeds() throws IOException {
      return scripts();
    }

    @Override
    void read(byte[] input, Path file) {
      String once = formatted(new String(input, UTF_8));
      if (once == null) {
        // A script that has no layout has a syntax error, which this throws.
        MOM.compile(new String(input, UTF_8));
      }
      assertThat(formatted(once)).isEqualTo(once);
    }
  },

  MATRIX {
    @Override
    List<String> seeds() {
      return List.of(
          "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 3\n1 1 2\n3 1 1D0\n2 2 2\n",
          "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 1\n2 1\n",
          "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n2\n3\n");
    }

    @Override
    void read(byte[] input, Path file) throws IOException {
      run("let m = read_matrix(path); if len(m) < 100 { \"{m}\" }", input, file);
    }
  },

  LIBSVM {
    @Override
    List<String> seeds() {
      return List.of("+1 2:1 1:3 # note\n-1 qid:1 1:1.5\n", "0 0:1e-3\r\n1\r\n");
    }

    @Override
    void read(byte[] input, Path file) throws IOException {
      run("\"{read_libsvm(path)}\"", input, file);
    }
  },

  CSV {
    @Override
    List<String> seeds() {
      return List.of(
          "Title\ny,a\n1,2.5\n\"3\",4\nTotal,6.5\n",
          ";y;name\n0;2,5;bob\n1;1.234;\"a;b\"\n",
          "# y a\n1 2\n3 4\n",
          "sep=|\ny|a\n1|2\n2|4\n");
    }

    @Override
    void read(byte[] input, Path file) throws IOException {
      run(
          """
          let table = read_csv(path)
          let shown = ["{row}" for row in table]
          dataset(table, target: "y", standardize: true, intercept: true)
          """,
          input,
          file);
    }
  },

  CERTIFICATE {
    @Override
    List<String> seeds() {
      return Stream.of(
              "smooth(mu: 1, L: 10), gd_classic",
              "smooth(mu: 1, L: 10), nesterov",
              "polyak_lojasiewicz(mu: 1, L: 10), gd(0.1)",
              "quadratics(mu: 1, L: 10), gd(0.1)")
          .map(arguments -> saved("certify(" + arguments + ")"))
          .toList();
    }

    @Override
    void read(byte[] input, Path file) throws IOException {
      MOM.verify(Files.write(file, input));
    }
  },

  GUARANTEE {
    @Override
    List<String> seeds() {
      return Stream.of(
              "smooth(mu: 0, L: 1) + convex(), fista(1), steps: 1",
              "monotone(mu: 1, L: 2), gd(0.25), steps: 1, runs: 2",
              "quadratics(mu: 0, L: 1), gd(1), 1, of: p -> p.f(p.x[1]) - p.minimum, noise: relative(0.1)")
          .map(arguments -> saved("guarantee(" + arguments + ")"))
          .toList();
    }

    @Override
    void read(byte[] input, Path file) throws IOException {
      MOM.verify(Files.write(file, input));
    }
  };

  private static final Mom MOM =
      Mom.builder().files((path, writing) -> path).memoryLimit(64 << 20).threads(1).build();

  private static final Parser PARSER = new Parser();

  /** Sound inputs to start from. */
  abstract List<String> seeds() throws IOException;

  /** Reads the input, by way of a scratch file if it needs one. */
  abstract void read(byte[] input, Path file) throws IOException;

  /** Whether the input was accepted. Anything but a clear error is thrown on. */
  boolean accepts(byte[] input, Path file) throws IOException {
    try {
      read(input, file);
      return true;
    } catch (MomException error) {
      assertThat(error.reason()).isNotEqualTo(MomException.Reason.TIME_LIMIT);
      assertThat(error.getMessage()).startsWith("error: ");
      return false;
    }
  }

  private static String formatted(String text) {
    return Formatter.format(PARSER, new Source("fuzzed", text), () -> {});
  }

  private static void run(String code, byte[] input, Path file) throws IOException {
    MOM.compile(code, "reader", Map.of("path", Files.write(file, input).toString())).run();
  }

  private static String saved(String code) {
    try {
      Path file = Files.createTempFile("seed", ".json");
      MOM.get("save").call(MOM.eval(code), file.toString());
      String text = Files.readString(file);
      Files.delete(file);
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> scripts() throws IOException {
    List<String> scripts = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("..", "..", "samples"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".mom")).sorted().toList()) {
        scripts.add(Files.readString(file, UTF_8));
      }
    }
    return scripts;
  }
}
