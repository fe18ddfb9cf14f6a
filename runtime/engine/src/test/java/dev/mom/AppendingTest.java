package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mom.tools.Notebook;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Growing a list or a string in a loop takes linear work, and changes no earlier value. */
class AppendingTest {
  private static final Mom MOM = Mom.builder().build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [] | x = append(x, i)
          [] | x = concat(x, [i])
          [] | x = concat(x, [], i)
          [] | x = concat(x, ["a"])
          [] | x = concat(x, [[i, 1]])
          [] | x = concat(x, [{k: i, name: "a"}])
          [] | x = concat(x, {k: i})
          [0] | x = concat(x, [x[-1] + 1])
          "" | x += "a"
          "" | x = "a" + x
          "" | x = x + "" + "é"
          "" | x = "{x}{i % 10}"
          "" | x = if i < 0 { x } else { x + "a" }
          """)
  void aStepCopiesLittle(String start, String step) {
    int steps = 20_000;
    Script script =
        MOM.compile(
            "var x = %s; var i = 0; while len(x) < %d { %s; i += 1 }; x"
                .formatted(start, steps, step));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    Value grown = script.run();
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(MOM.get("len").call(grown).asLong()).isEqualTo(steps);
    // Copying the whole at each step would take 10,000 bytes a step for a string, and more for a
    // list.
    assertThat(bytes / steps).isLessThan(2500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%d", "\"%d\"", "[%d, 1]", "{k: %d, name: \"a\"}"})
  void listsThatShareAStartKeepTheirOwnItems(String item) {
    Random random = new Random(1);
    List<List<String>> lists = new ArrayList<>(List.of(List.of()));
    StringBuilder code = new StringBuilder("let v0 = []\n");
    for (int i = 1; i < 150; i++) {
      int parent = Math.max(0, i - 1 - random.nextInt(3));
      String added = random.nextInt(100) == 0 ? "none" : item.formatted(i);
      List<String> more = List.of(added, item.formatted(-i)).subList(0, random.nextInt(3));
      code.append("let v%d = concat(v%d, %s)\n".formatted(i, parent, more));
      lists.add(new ArrayList<>(lists.get(parent)));
      lists.get(i).addAll(more);
    }
    for (int i = 0; i < lists.size(); i++) {
      code.append("assert str(v%d) == str(%s) and v%1$d == %2$s\n".formatted(i, lists.get(i)));
    }
    MOM.eval(code.toString());
  }

  @Test
  void stringsThatShareAPieceKeepTheirOwnText() {
    Random random = new Random(2);
    String[] texts = {"", "", ""};
    StringBuilder code = new StringBuilder("var s0 = \"\"; var s1 = \"\"; var s2 = \"\"\n");
    for (int i = 0; i < 600; i++) {
      int to = random.nextInt(3);
      int from = random.nextInt(3);
      String piece = (i + "😀").repeat(random.nextInt(6));
      int form = random.nextInt(4);
      List<String> forms =
          List.of("s%d + \"%s\"", "\"{s%d}%s\"", "\"%2$s\" + s%1$d", "str(s%d) + \"%s\"");
      code.append("s" + to + " = " + forms.get(form).formatted(from, piece) + "\n");
      texts[to] = form == 2 ? piece + texts[from] : texts[from] + piece;
      code.append("assert len(s%d) == %d\n".formatted(to, texts[to].codePoints().count()));
    }
    assertThat(MOM.eval(code + "[s0, s1, s2]").toJava()).isEqualTo(List.of(texts));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s",
        "s + \"\"",
        "\"{s:>1}\"",
        "s[:]",
        "{t: s}.t",
        "(() -> s)()",
        "if s == s { s } else { 0 }",
        "method m(a) { var t = \"\"; t = s + s; if x[k][0] > 0 { t = t + \"\" }; x[k+1] = x[k] }; run(quadratic(mu: 1, L: 2), m(1)); s"
      })
  void aGrownStringIsAStringEverywhere(String use) {
    String grow = "var s = \"\"; for i in range(500) { s += \"ab\" }; ";
    assertThat(MOM.eval(grow + use).asString()).isEqualTo("ab".repeat(500));
  }

  @Test
  void aNotebookGivesAGrownStringAsAString() {
    Notebook notebook = new Notebook(MOM);
    notebook.run("var s = \"\"; for i in range(500) { s += \"ab\" }");
    notebook.run("s += \"c\"");
    assertThat(notebook.get("s").asString()).isEqualTo("ab".repeat(500) + "c");
  }

  @Test
  void threadsThatAddToOneListDoNotSeeEachOther() {
    Script add = MOM.compile("param list = []; param item = 0; concat(list, [item])");
    for (int round = 0; round < 50; round++) {
      Value shared = MOM.eval("concat(concat(range(100), 100), 101)");
      List<Value> longer =
          IntStream.range(0, 8)
              .parallel()
              .mapToObj(i -> add.run(Map.of("list", shared, "item", -i)))
              .toList();
      for (int i = 0; i < longer.size(); i++) {
        assertThat(longer.get(i).asVector()).hasSize(103).endsWith(101, -i);
      }
    }
  }
}
