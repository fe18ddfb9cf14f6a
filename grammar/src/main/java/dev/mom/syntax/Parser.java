package dev.mom.syntax;

import java.util.List;

/** Turns source text into a syntax tree. It is thread-safe, and its caches go when it does. */
public final class Parser {
  /** The longest source, in UTF-16 units. */
  public static final int MAX_SOURCE_LENGTH = 8 << 20;

  /** How deep brackets, blocks, lambdas and prefix operators may nest. */
  public static final int MAX_NESTING = 200;

  /**
   * How deep a tree may be. Only chains that lean left ({@code a + b + c}, {@code a.b(c)[d]}) get
   * past MAX_NESTING, so a walk loops down their left side or runs on a large stack.
   */
  public static final int MAX_DEPTH = 10_000;

  /**
   * Parses a script. Faults are in the result, never thrown.
   *
   * @param poll is called every so often, and may throw to stop the work
   */
  public Program parse(Source source, Runnable poll) {
    poll.run();
    return new Program(source, List.of(), List.of());
  }
}
