package dev.mom.graph;

import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A function that is applied to each matrix and vector of x, while those are still unknown. A call
 * takes the vectors whose parts the function gets, and then the numbers that it reads. A generated
 * optimizer runs it on a model's tensors. A run knows its parts, and has no need of it.
 */
public record EachPart(Body ofMatrix, Body ofVector) implements Operator {
  /**
   * The function, traced for one kind of part.
   *
   * @param inputs what stands for each argument of the call
   */
  public record Body(List<Node> inputs, Node result) {}

  /** Traces the function for a matrix and for a vector, and calls it on some open vectors. */
  public static Node of(List<Node> vectors, Function<List<Node>, Node> function) {
    Set<Node> numbers = new LinkedHashSet<>();
    List<Body> bodies = new ArrayList<>();
    for (Shape shape : List.of(Shape.OPEN_MATRIX, Shape.OPEN_PART)) {
      List<Node> parts = vectors.stream().map(unused -> Node.input(shape)).toList();
      Body body = new Body(parts, function.apply(parts).filled(shape));
      numbers.addAll(numbersFromOutside(body));
      bodies.add(body);
    }
    bodies.replaceAll(body -> closed(body, numbers));
    List<Node> arguments = new ArrayList<>(vectors);
    arguments.addAll(numbers);
    return Node.call(
        new EachPart(bodies.get(0), bodies.get(1)),
        Shape.OPEN_VECTOR,
        arguments.toArray(Node[]::new));
  }

  private static List<Node> numbersFromOutside(Body body) {
    Set<Node> inside = new HashSet<>(body.inputs());
    List<Node> read = new ArrayList<>(List.of(body.result()));
    for (Node node : Graphs.inOrder(List.of(body.result()))) {
      if (node.op() == Op.FILL || node.arguments().stream().anyMatch(inside::contains)) {
        inside.add(node);
      }
    }
    Set<Node> reached = new HashSet<>(read);
    List<Node> numbers = new ArrayList<>();
    for (int i = 0; i < read.size(); i++) {
      Node node = read.get(i);
      if (inside.contains(node)) {
        node.arguments().stream().filter(reached::add).forEach(read::add);
      } else if (!node.isScalar()) {
        // A whole vector fits a part only on some problems.
        throw new DimensionNeeded();
      } else if (node.op() != Op.CONSTANT) {
        numbers.add(node);
      }
    }
    return numbers;
  }

  /** The same body with an input in place of each number. */
  private static Body closed(Body body, Set<Node> numbers) {
    List<Node> inputs = new ArrayList<>(body.inputs());
    Rewriter rewriter = new Rewriter(node -> node);
    for (Node number : numbers) {
      Node input = Node.input(Shape.NUMBER);
      rewriter.replace(number, input);
      inputs.add(input);
    }
    return new Body(List.copyOf(inputs), rewriter.rewrite(body.result()));
  }

  @Override
  public Code prepare(Node call, Budget budget) {
    throw new DimensionNeeded();
  }
}
