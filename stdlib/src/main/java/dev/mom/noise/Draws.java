package dev.mom.noise;

import static dev.mom.graph.Elementary.FRACTION_BITS;
import static dev.mom.graph.Elementary.WHOLE;
import static dev.mom.graph.Elementary.polynomial;
import static dev.mom.graph.Node.literal;

import dev.mom.graph.Elementary;
import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.graph.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Random numbers as nodes of the graph, so that they compile and fuse like any other arithmetic.
 *
 * <p>Each coordinate of each draw has its own SplitMix64 stream (Steele, Lea and Flood, 2014). That
 * generator is a function of a counter, so a number depends only on the seed, the path, the draw,
 * the coordinate and the step, however the paths are laid out over lanes and threads.
 */
public final class Draws {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  // Chebyshev fits in z = s^2, highest power first. Their errors are below 4e-17.

  /** sin(pi s / 2) / (s sqrt 2), for |s| up to a half. */
  private static final double[] SINE = {
    3.983792781681386e-08,
    -2.544625117965686e-06,
    0.00011344902567117628,
    -0.0033105000948264454,
    0.05635119642914205,
    -0.45676559374971354,
    1.1107207345395915
  };

  /** cos(pi s / 2) / sqrt 2, for |s| up to a half. */
  private static final double[] COSINE = {
    3.291791502603771e-07,
    -1.7819186532194025e-05,
    0.0006500149443476654,
    -0.014752708706835612,
    0.17937142921624885,
    -0.8723580249548468,
    0.7071067811865475
  };

  /** No noise takes this many streams, so those of two sources never meet. */
  private static final double STREAMS_PER_SOURCE = 0x1p32;

  private final Node pathKey;
  private final Node source;
  private final Node step;
  private final Set<Node> costly;

  /** By length. With one node for each, the compiler merges the draws of a shared batch. */
  private final Map<Integer, Node> coordinates;

  private long streams;

  /** The draws of one run's first source. {@code path} is a number that holds the path's number. */
  public Draws(long seed, Node path) {
    pathKey = drawn(drawn(bits(seed), Node.ZERO), path);
    source = Node.ZERO;
    step = Node.STEP;
    costly = new HashSet<>();
    coordinates = new HashMap<>();
  }

  private Draws(Draws run, Node source, Node step) {
    pathKey = run.pathKey;
    this.source = source;
    this.step = step;
    costly = run.costly;
    coordinates = run.coordinates;
  }

  /**
   * The draws that one of the run's independent sources makes at a step. Two such objects give the
   * same numbers when they are asked in the same order.
   *
   * @param source a whole number from 0
   */
  public Draws at(Node source, Node step) {
    return new Draws(this, source, step);
  }

  /** The step to which these draws belong: k, unless a method has kept an earlier batch. */
  public Node step() {
    return step;
  }

  /** Numbers uniform on (0, 1), fresh at each step. */
  public Node uniform(int length) {
    return openUnit(fresh(length));
  }

  /** The same, in any shape. */
  public Node uniform(Shape shape) {
    return shape.isNumber()
        ? openUnit(drawn(newStream(), step))
        : uniform(shape.size()).reshaped(shape);
  }

  /** Standard normal numbers in any shape. */
  public Node normal(Shape shape) {
    int length = shape.size();
    // Two numbers share 64 bits. Each takes its rectangle and 21 leading bits from its own half.
    Node random = fresh((length + 1) / 2);
    Node swapped =
        Node.apply(Op.BITS_OR, random.shifted(Integer.SIZE), random.shifted(-Integer.SIZE));
    Node first = signedUnit(random);
    Node both = length == 1 ? first : Node.concat(List.of(first, signedUnit(swapped)));
    Node across = both.slice(0, length);
    Node scale = Node.call(new ZigguratScale(), length, random, across);
    return listed(across.times(scale).reshaped(shape));
  }

  /** Standard normal numbers, fresh at each step. */
  public Node normal(int length) {
    return normal(Shape.vector(length));
  }

  /** Student-t numbers of scale 1, by the trigonometric form of Bailey's method (1994). */
  public Node studentT(int length, double df) {
    Node exponent = minusTwoLog(uniform(length)).times(1 / df);
    Node grown = Elementary.expanded(exponent.map(Op.EXPM1));
    return listed(grown.times(df).map(Op.SQRT).times(cosine(fresh(length))));
  }

  /** Whether a node is a normal or a Student-t draw, which is a function of path and step. */
  public boolean isCostly(Node node) {
    return costly.contains(node);
  }

  private Node listed(Node draw) {
    if (step == Node.STEP) {
      costly.add(draw);
    }
    return draw;
  }

  /** 64 random bits in each entry. */
  private Node fresh(int length) {
    Node each =
        coordinates.computeIfAbsent(
            length, n -> Node.data(IntStream.range(0, n).asDoubleStream().toArray()));
    return drawn(drawn(newStream(), each), step);
  }

  /** The key of a stream that no other draw uses. */
  Node newStream() {
    return drawn(pathKey, source.times(STREAMS_PER_SOURCE).plus((double) streams++));
  }

  /** The output of the SplitMix64 stream of this key, at position 2^52 * 1075 + {@code index}. */
  static Node drawn(Node key, Node index) {
    Node state = index.plus(literal(WHOLE)).bitwise(Op.BITS_MULTIPLY, GOLDEN_GAMMA);
    Node z = Node.apply(Op.BITS_ADD, key, state);
    z = folded(z, 30).bitwise(Op.BITS_MULTIPLY, 0xbf58476d1ce4e5b9L);
    z = folded(z, 27).bitwise(Op.BITS_MULTIPLY, 0x94d049bb133111ebL);
    return folded(z, 31);
  }

  private static Node folded(Node z, int shift) {
    return Node.apply(Op.BITS_XOR, z, z.shifted(-shift));
  }

  /** The top 52 bits as a number from 1 up to 2. */
  private static Node oneToTwo(Node random) {
    return Node.apply(Op.BITS_OR, random.shifted(FRACTION_BITS - Long.SIZE), literal(1));
  }

  /** The midpoints of 2^52 equal cells of (0, 1). */
  private static Node openUnit(Node random) {
    return oneToTwo(random).minus(literal(1 - 0x1p-53));
  }

  /** The midpoints of 2^51 equal cells of (-1, 1), none of which is 0. */
  private static Node signedUnit(Node random) {
    long oddAboveTwo = Double.doubleToRawLongBits(Math.nextUp(2.0));
    return random
        .shifted(FRACTION_BITS - Long.SIZE)
        .bitwise(Op.BITS_OR, oddAboveTwo)
        .minus(literal(3));
  }

  static Node minusTwoLog(Node u) {
    return Elementary.scaledLog(-2, u);
  }

  /** The cosine of a uniform angle: that of one in the first quadrant, with a random sign. */
  static Node cosine(Node random) {
    Node s = oneToTwo(random).minus(literal(1.5));
    Node z = s.times(s);
    Node size = polynomial(COSINE, z).minus(polynomial(SINE, z).times(s));
    return Node.apply(Op.BITS_XOR, size, random.shifted(Long.SIZE - 1));
  }

  static Node bits(long pattern) {
    return Node.constant(Double.longBitsToDouble(pattern));
  }
}
