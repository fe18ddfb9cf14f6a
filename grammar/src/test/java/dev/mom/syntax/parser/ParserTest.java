package dev.mom.syntax.parser;

import static dev.mom.syntax.Trees.parse;
import static dev.mom.syntax.Trees.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.syntax.Stmt;
import dev.mom.syntax.generated.Mom;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.LL1Analyzer;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  /** This rules out ambiguity on every input, where ANTLR's detection sees only those it is fed. */
  @Test
  void oneTokenDecidesEveryChoice() {
    for (DecisionState decision : Mom._ATN.decisionToState) {
      IntervalSet seen = new IntervalSet();
      for (IntervalSet choice : new LL1Analyzer(Mom._ATN).getDecisionLookahead(decision)) {
        assertThat(seen.and(choice).toList()).as(Mom.ruleNames[decision.ruleIndex]).isEmpty();
        seen.addAll(choice);
      }
    }
  }

  /** A pilcrow stands for a line end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -x^2                        | (- (x ^ 2))
          2^3^2                       | (2 ^ (3 ^ 2))
          2^-x * 3                    | ((2 ^ (- x)) * 3)
          -a * b                      | ((- a) * b)
          a - b - c % d @ e           | ((a - b) - ((c % d) @ e))
          not a == b and c or d       | (((not (a == b)) and c) or d)
          (a < b) == c                | ((a < b) == c)
          a<-1                        | (a < (- 1))
          10_000 + .5 + 1. + 2.5E-1   | (((10000 + 0.5) + 1) + 0.25)
          α₁ * 𝛽 + 速度                | ((α₁ * 𝛽) + 速度)
          -f(x)[0].y^2                | (- (Field(Index(Call(f [x]) [0]) y) ^ 2))
          f(1, in: 2, noise: 3,).if   | Field(Call(f [1 in:2 noise:3]) if)
          {print: 1, "a b": none,}    | RecordOf([Entry(print 1) Entry(a b None())])
          m[1:, :-1, ::2, a:b, :]     | Index(m [Slice(1 _ _) Slice(_ (- 1) _) Slice(_ _ 2) Slice(a b _) Slice(_ _ _)])
          [x for x in a if c for y in b] | Comprehension(x [ForClause(x a) IfClause(c) ForClause(y b)])
          x -> y -> x + y             | Lambda([x] Lambda([y] (x + y)))
          f((a, b = 1) -> a, () -> {}) | Call(f [Lambda([a b:1] a) Lambda([] RecordOf([]))])
          if a { 1 }¶else if b { 2 }¶¶else { {c: 3} } | If([Branch(a [1]) Branch(b [2])] [RecordOf([Entry(c 3)])])
          f(if a {¶b¶-c¶}¶, 2)        | Call(f [If([Branch(a [b (- c)])] _) 2])
          a¶(b)¶[c]¶-d¶{}             | a; b; ListOf([c]); (- d); RecordOf([])
          a +  # why¶¶b;; [1,¶2¶]     | (a + b); ListOf([1 2])
          fn f(x)¶{¶x¶}¶{}            | Definition(FN f [x] [x]); RecordOf([])
          fn f() =¶1¶{}               | Definition(FN f [] 1); RecordOf([])
          var n = 0; n += 1; n = 2    | Binding(VAR n 0); Assign(n ADD 1); Assign(n _ 2)
          param noise = 1; noise      | Binding(PARAM noise 1); noise
          let design = problem(method) | Binding(LET design Call(problem [method]))
          noise noise = tuning        | Binding(NOISE noise tuning)
          tuning t(L) = gd(1 / L)     | Definition(TUNING t [L] Call(gd [(1 / L)]))
          problem p { start = a; f(x) = x } | Definition(PROBLEM p [] [Assign(start _ a) FunctionLine(f [x] x)])
          problem p { f(x) { let y = x¶-y } } | Definition(PROBLEM p [] [FunctionLine(f [x] [Binding(LET y x) (- y)])])
          fn f() {¶let y = 1¶- y¶}; a; - b; c | Definition(FN f [] [Binding(LET y 1) (- y)]); a; (- b); c
          method m(a = 0) { if a { x[k+1] = a } } | Definition(METHOD m [a:0] [If([Branch(a [SequenceLine(x (k + 1) a)])] _)])
          for i in a { while b { } }  | For(i a [While(b [])])
          import "a.mom"; assert a, "b" | Import('a.mom'); Assert(a 'b')
          print "\\{#\\}\\\\\\u00e9\\"" | Print('{#}\\é"')
          "a{x[1:]:>8.2f}{f(b: "}{y}")}" | Template([Part('a' _) Part(Index(x [Slice(1 _ _)]) >8.2f) Part(Call(f [b:Template([Part('}' _) Part(y _)])]) _)])
          "{if a { 1 } else { 2 }:d}" | Template([Part(If([Branch(a [1])] [2]) d)])
          design m on on¶under under { minimize -to; subject to a < 1¶vary from from 1 to 2 } | Design(m on under [Objective(false (- to)) Constraint((a < 1)) Vary(from 1 2)])
          let minimize = vary + on    | Binding(LET minimize (vary + on))
          """)
  void buildsTheTree(String source, String expected) {
    for (String lineEnd : new String[] {"\n", "\r\n", "\r"}) {
      assertThat(tree(source.replace("¶", lineEnd))).isEqualTo(expected);
    }
  }

  @Test
  void attachesOnlyTheDocCommentJustAbove() {
    assertThat(
            tree(
                "## Far.\n\n## One.\n##\n##     two\nmethod m = g ## Beside.\n# Plain.\nlet a = 1"))
        .isEqualTo("Binding(One.\n\n    two METHOD m g); Binding(LET a 1)");
  }

  @Test
  void spansSkipTheByteOrderMarkAndCoverParentheses() {
    Stmt.Print print =
        (Stmt.Print) parse("\uFEFF# 𝛽\r\n\"𝛽\"; print (a + b) * (c)").statements().get(1);
    assertThat(print.value().span().text()).isEqualTo("(a + b) * (c)");
    assertThat(print.value().span()).hasToString("test.mom:2:12");
  }

  @Test
  void takesAnEmptySource() {
    assertThat(tree("")).isEmpty();
    assertThat(tree("\n;# nothing")).isEmpty();
  }
}
