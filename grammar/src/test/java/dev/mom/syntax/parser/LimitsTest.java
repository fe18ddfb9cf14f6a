package dev.mom.syntax.parser;

import static dev.mom.syntax.Trees.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mom.syntax.Program;
import dev.mom.syntax.Source;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  @Test
  void takesLargeButOrdinaryScripts() {
    assertThat(parse("1" + " + 2 * x[0]^2".repeat(5_000)).errors()).isEmpty();
    assertThat(parse("[" + "-1.5, ".repeat(100_000) + "]").errors()).isEmpty();
    assertThat(parse("if a { 1 }" + " else if a { 2 }".repeat(20_000)).errors()).isEmpty();
    assertThat(parse("[".repeat(200) + "1" + "]".repeat(200)).errors()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[", "{a: ", "\"{", "if a { ", "-", "not ", "2^", "x -> ", "if "})
  void refusesDeepNesting(String opener) {
    assertThat(firstMessage(opener.repeat(50_000) + "1")).contains("nested more than 200");
  }

  @ParameterizedTest
  @ValueSource(strings = {" + 1", ".a", "()", "[0]"})
  void refusesLongChains(String link) {
    assertThat(firstMessage("x" + link.repeat(20_000))).contains("chains more than 10000");
  }

  @Test
  void addsUpChainsThatNest() {
    String chain = " + 1".repeat(6_000);
    assertThat(firstMessage("f((x" + chain + "), 1)" + chain)).contains("chains more than");
    assertThat(parse("[x" + chain + ", x" + chain + "]").errors()).isEmpty();
  }

  @Test
  void refusesHugeSources() {
    assertThat(firstMessage(" ".repeat(Parser.MAX_SOURCE_LENGTH + 1))).contains("characters");
    assertThat(firstMessage("1,".repeat(Parser.MAX_TOKENS))).contains("words, numbers and signs");
  }

  @Test
  void capsTheErrors() {
    assertThat(parse("1 2\n".repeat(10_000)).errors()).hasSize(Program.MAX_ERRORS);
  }

  @Test
  void stopsWhenThePollThrows() {
    AtomicInteger polls = new AtomicInteger();
    Runnable poll =
        () -> {
          if (polls.incrementAndGet() == 5) {
            throw new CancellationException();
          }
        };
    Source source = new Source("long.mom", "print 1\n".repeat(10_000));
    assertThatThrownBy(() -> new Parser().parse(source, poll))
        .isInstanceOf(CancellationException.class);
  }

  private static String firstMessage(String source) {
    return parse(source).errors().get(0).message();
  }
}
