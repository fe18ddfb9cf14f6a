package dev.mom.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.Mom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these scripts, `$` marks the caret and `~` a line end. */
class DraftTest {
  private static final Mom MOM = Mom.builder().trusted().build();
  private static final String SETUP = "problem p = rosenbrock()~let a = analyze(p, polyak)~";

  private static Draft draft(String text) {
    return Draft.of(MOM, text.replace('~', '\n').replace("$", ""), null);
  }

  private static Caret caret(String text) {
    return draft(text).caret(text.indexOf('$'));
  }

  private static List<String> completions(String text) {
    return caret(SETUP + text).completions().stream().map(Topic::name).toList();
  }

  private static List<String> blamed(String text) {
    Draft draft = draft(text);
    return draft.check().stream()
        .map(Draft.Finding::range)
        .map(at -> draft.text().substring(draft.offset(at.start()), draft.offset(at.end())))
        .toList();
  }

  @Test
  void findsEveryKindOfFaultAtOnce() {
    String text =
        "let b = 1 +* 2~print typo~gd(alpa: b, bta: 1)~fn f() {~ 1 2~ oops~}~"
            + "a.efol~a.risk(thta: 1)~fill(-3, 1) + sqrt(\"x\")";
    assertThat(blamed(SETUP + text))
        .containsExactly("*", "typo", "alpa", "bta", "2", "oops", "efol", "thta", "-3", "\"x\"");
  }

  @Test
  void looksPastABlockThatIsNeverClosed() {
    assertThat(blamed("fn f(x) {~  let y = x~  if y {~    x~}~print typo~fn g() = f(1)~g(2)"))
        .containsExactly("{", "typo", "2");
  }

  @Test
  void blamesNoFieldOfAValueThatMayChange() {
    assertThat(blamed(SETUP + "var v = a; v = {z: 1}; v.z~param q = a; q.z~fn f(a) = a.z"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "let b = (1~print b",
        "var b = *~b = 2",
        "fn g() = run(1)~fn run(a b) = a~run(1)",
        "import other~print unknown",
        "const b = 1~print b",
        "fn f(x) { let y = x; y~print f(1)",
        "let b = sqrt(2~problem q = rosenbrock()~print q",
        "method m(a) {~  x[k+1] = x[k] -* a~}~m(1)",
        "method m(a) {~  v[0] = *~  v[k+1] = v[k]~  x[k+1] = v[k]~}",
        "method m(a) {~  y[k] = *~  x[k+1] = y[k]~}",
        "problem q {~  start = [1 2]~  f(x) = sum(x - start)~}",
        "def f(x):~  let y = x~  y~print f(1)",
        "fn g() = h()~fn f(x) {~  x~fn h() = 1",
      })
  void oneSlipIsOneFault(String text) {
    assertThat(blamed(text)).hasSize(1);
  }

  @Test
  void showsAnImportsFaultAtTheImport(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("b.mom"), "import \"c.mom\"");
    Files.writeString(folder.resolve("c.mom"), "\n\n\nlet c = *");
    Draft draft = Draft.of(MOM, "\nimport \"b.mom\"\nc", folder.resolve("a.mom"));
    assertThat(draft.check()).extracting(Draft.Finding::range).containsExactly(draft.range(8, 15));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.$ | efold",
        "analyze(p, polyak).ef$ | efold",
        "print sqrt(a.$~print 2 | efold",
        "if a.$ | stable",
        "print \"{a.$ | rate",
        "fn f() = run(p, polyak)~let r = f()~fn g() {~r.$ | status",
        "p.$ | kappa",
        "{inner: a}.inner.$ | efold",
        "[{col: i} for i in [1]].$ | col",
        "torch_sgd().$ | momentum",
        "[item$ for item1 in [1]] | item1",
        "fn f(first) = 1 + $ | first",
        "fn f() = $~fn later() = 1 | later",
        "map([1], each -> $ | each",
        "method m(step) {~x[k+1] = x[k] - $ | grad",
        "design gmm on p {~minimize $ | efold",
        "design gm$ | gmm",
        "run(p, polyak, $ | steps",
        "run(p, polyak, steps: 1, ke$) | keep_path",
        "run(p, steps: 1, tuning: pol$ | polyak",
        "a.risk($ | theta",
        "nesterov($ | mu",
        "$ | let",
      })
  void completesHalfWrittenCode(String text, String expected) {
    assertThat(completions(text)).contains(expected);
  }

  @Test
  void offersNothingThatCannotStandThere() {
    assertThat(completions("# a.$")).isEmpty();
    assertThat(completions("\"a.$")).isEmpty();
    assertThat(completions("1.$")).isEmpty();
    assertThat(completions("gmm(1, beta: 2, $")).containsExactly("nu");
    assertThat(completions("fn f(inner) = 1~$")).contains("f").doesNotContain("inner", "grad");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gmm($ | 0",
        "gmm(sqrt(2), [1, $ | 1",
        "gmm(1, nu: $) | 2",
        "gmm(nu: 1, $ | -1",
        "max(1, 2, 3, $ | 1",
        "tuning t(L, rho) = gd(rho)~t($ | 1"
      })
  void knowsWhichArgumentIsBeingWritten(String text, int active) {
    assertThat(caret(text).call()).map(Caret.Call::active).contains(active);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let b = 1~fn f(b) = b$ + | 1 | 5",
        "fn f() = g$()~fn g() = 1 | 1 | 3",
        "fn f(a, size) = 1~f(1, si$ze: 2) | 0 | 8",
        "method m() {~ y[k] = x[k]~ x[k+1] = y$[k] } | 1 | 1",
        "let r = {a: 1, b: 2}~r.b$ | 0 | 15",
      })
  void findsDefinitions(String text, int line, int character) {
    assertThat(caret(text).definition())
        .map(Draft.Range::start)
        .contains(new Draft.Position(line, character));
  }

  @Property(seed = "1", tries = 300)
  void answersAnywhereInADamagedScript(@ForAll long seed) {
    StringBuilder text =
        new StringBuilder(
            SETUP
                + "method m(α = 1) {~ v[0] = 0 # c~ x[k+1] = if a.stable { v[k] } else { \"{α:d}😀\" }~}"
                + "~design m on p { vary α from 0 to 1; minimize risk(theta: [i for i in p.start]) }");
    Random random = new Random(seed);
    int cut = random.nextInt(text.length());
    text.delete(cut, cut + random.nextInt(6));
    Draft draft = draft(text.toString());
    int offset = random.nextInt(draft.text().length() + 1);
    Caret caret = draft.caret(offset);
    assertThat(draft.check()).hasSizeLessThan(12);
    assertThat(caret.completions()).doesNotContainNull();
    assertThat(offset).isBetween(caret.wordStart(), caret.wordEnd());
    caret.call().ifPresent(call -> assertThat(call.function().name()).isNotEmpty());
    caret.topic().map(Topic::name).ifPresent(name -> assertThat(draft.text()).contains(name));
  }
}
