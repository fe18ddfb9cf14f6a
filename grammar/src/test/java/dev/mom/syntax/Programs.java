package dev.mom.syntax;

import java.util.Random;

/** Writes a sound program. One seed picks its tokens, and another source of chance its spacing. */
public final class Programs {
  private final Random tokens;
  private final Random spacing;
  private final boolean withComments;
  private final StringBuilder text = new StringBuilder();
  private boolean inBrackets;
  private int notes;

  public Programs(long seed, Random spacing, boolean withComments) {
    this.tokens = new Random(seed);
    this.spacing = spacing;
    this.withComments = withComments;
  }

  public String program() {
    lines(4, () -> statement(3));
    return text.toString();
  }

  private String any(String... choices) {
    return choices[tokens.nextInt(choices.length)];
  }

  /** Words and signs that are separated by spaces. */
  private void write(String words) {
    for (String word : words.split(" ", -1)) {
      text.append(word).append(spacing.nextInt(4) == 0 ? " \t " : " ");
      if (inBrackets) {
        mayBreak();
      }
    }
  }

  private void mayBreak() {
    if (spacing.nextInt(12) == 0) {
      lineEnd();
    }
  }

  private void lineEnd() {
    do {
      if (withComments && spacing.nextBoolean()) {
        text.append(spacing.nextBoolean() ? "#" : "##").append(" note ").append(notes++);
      }
      text.append(spacing.nextInt(5) == 0 ? " \r\n" : "\n");
    } while (withComments && spacing.nextInt(3) == 0);
  }

  private void operator(String sign) {
    write(sign);
    if (withComments || !inBrackets) {
      mayBreak();
    }
  }

  private void lines(int most, Runnable line) {
    for (int count = tokens.nextInt(most + 1); count > 0; count--) {
      line.run();
      if (spacing.nextInt(4) == 0) {
        text.append(";");
      } else {
        lineEnd();
      }
    }
  }

  private void enclosed(String opener, String closer, boolean brackets, Runnable content) {
    boolean outer = inBrackets;
    inBrackets = brackets;
    write(opener);
    mayBreak();
    content.run();
    inBrackets = outer;
    write(closer);
  }

  private void block(int depth) {
    enclosed("{", "}", false, () -> lines(2, () -> statement(depth - 1)));
  }

  private void list(String opener, String closer, String[] heads, int depth) {
    int count = tokens.nextInt(heads.length + 1);
    enclosed(
        opener,
        closer,
        true,
        () -> {
          for (int i = 0; i < count; i++) {
            write(heads[i]);
            expression(depth - 1);
            if (i < count - 1 || spacing.nextBoolean()) {
              write(",");
            }
          }
        });
  }

  private void statement(int depth) {
    switch (tokens.nextInt(depth <= 0 ? 3 : 7)) {
      case 0 -> {
        operator(any("let a =", "var β =", "problem p =", "x [ k + 1 ] =", "a +=", "f ( x ) ="));
        expression(depth);
      }
      case 1 -> atom(depth);
      case 2 -> {
        write("assert");
        expression(depth);
        operator(",");
        write("\"why\"");
      }
      case 3 -> {
        write(any("fn f", "method m", "tuning t"));
        list("(", ")", new String[] {"p =", "q ="}, depth);
        block(depth);
      }
      case 4 -> {
        write(any("for i in", "while"));
        write("a");
        block(depth);
      }
      case 5 -> write("import \"a.mom\"");
      default -> {
        write("print");
        expression(depth);
      }
    }
  }

  private void expression(int depth) {
    if (tokens.nextInt(12) == 0) {
      operator(any("x ->", "( a , b ) ->", "( ) ->"));
    }
    if (tokens.nextInt(12) == 0) {
      operator("not");
    }
    operand(depth);
    boolean compared = false;
    while (tokens.nextInt(3) == 0) {
      String sign = any("+", "-", "*", "/", "%", "@", "^", "and", "or", compared ? "+" : "<=");
      compared |= sign.equals("<=");
      operator(sign);
      operand(depth - 1);
    }
  }

  private void operand(int depth) {
    while (tokens.nextInt(8) == 0) {
      operator(any("-", "+"));
    }
    atom(depth);
    while (depth > 0 && tokens.nextInt(4) == 0) {
      switch (tokens.nextInt(3)) {
        case 0 -> write(any(". rate", ". if"));
        case 1 -> list("(", ")", new String[] {"", "", "noise:", "in:"}, depth);
        default -> enclosed("[", "]", true, () -> write(any("k - 1", ": - 1", "i , 1 : : 2")));
      }
    }
  }

  private void atom(int depth) {
    switch (depth <= 0 ? 0 : tokens.nextInt(9)) {
      case 1 -> enclosed("(", ")", true, () -> expression(depth - 1));
      case 2 -> list("[", "]", new String[] {"", "", "", ""}, depth);
      case 3 -> list("{", "}", new String[] {"a:", "\"b\" :", "let:"}, depth);
      case 4 ->
          enclosed(
              "[",
              "]",
              true,
              () -> {
                expression(depth - 1);
                write("for i in a if");
                expression(depth - 1);
              });
      case 5 -> {
        write("if a");
        block(depth);
        for (String branch : new String[] {"if b", ""}) {
          if (tokens.nextBoolean()) {
            mayBreak();
            operator("else");
            write(branch);
            block(depth);
          }
        }
      }
      case 6 -> {
        write("design gmm on p under w");
        enclosed(
            "{",
            "}",
            false,
            () ->
                lines(
                    2, () -> write(any("minimize a", "subject to a <= 1", "vary a from 0 to 1"))));
      }
      default ->
          write(
              any(
                  "a",
                  "1.",
                  ".5e-3",
                  "10_000",
                  "none",
                  "\"é😀#{a+1:.2f}\\n\"",
                  "a_name_that_takes_up_a_good_part_of_a_line"));
    }
  }
}
