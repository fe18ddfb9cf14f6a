package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.data.DatasetFields;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.ObjectType.Storage;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.problem.Model;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratic;
import dev.mom.work.Budget;
import dev.mom.work.Lazy;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/** The fields that every problem has. */
public final class ProblemFields {
  private static final Builtin F =
      Builtin.named("f")
          .doc("The objective at a point, penalty included.")
          .param("x", Kind.NUMERIC, "The point.")
          .example("quadratic(eigenvalues: [2, 4]).f([1, 1])", "3")
          .body(call -> call.self(Evaluator.class).at(call));

  private static final Builtin GRAD =
      Builtin.named("grad")
          .doc("The gradient at a point, without any penalty.")
          .param("x", Kind.NUMERIC, "The point.")
          .example("quadratic(eigenvalues: [2, 4]).grad([1, 1])", "[2, 4]")
          .body(call -> call.self(Evaluator.class).at(call));

  private static final Builtin LOSS =
      Builtin.named("loss")
          .doc(
              "For a model of a dataset, the mean loss at a point, with neither ridge nor penalty.")
          .param("x", Kind.NUMERIC, "The point.")
          .example("least_squares(dataset([[1]], [3]), ridge: 10).loss([1])", "2")
          .body(call -> call.self(Evaluator.class).at(call));

  private static final Builtin ACCURACY =
      Builtin.named("accuracy")
          .doc("For a classifier, the share of its rows whose label it predicts at a point.")
          .param("x", Kind.NUMERIC, "The point.")
          .example("softmax_regression(dataset([[-1], [1]], [0, 1])).accuracy([-1, 1])", "1")
          .body(call -> call.self(Evaluator.class).at(call));

  private static final Builtin ON =
      Builtin.named("on")
          .doc("For a model of a dataset, the same model on other data, such as a test set.")
          .param("data", Kind.ANY, "A dataset with the same features.")
          .example(
              "softmax_regression(dataset([[1], [2]], [0, 1])).on(dataset([[3]], [1])).dim", "2")
          .body(ProblemFields::onOtherData);

  public static final ObjectType<Problem> TYPE =
      new ObjectType<Problem>("problem")
          .storedAs(Storage.CALL)
          .field("dim", "The number of unknowns.", (problem, context) -> dim(problem))
          .asCount()
          .field("mu", "The least curvature, or none if unknown.", Problem::strongConvexity)
          .field("L", "The greatest curvature, or none if unknown.", Problem::smoothness)
          .field("kappa", "The condition number L / mu, or none if unknown.", ProblemFields::kappa)
          .costlyField("start", "The first iterate.", ProblemFields::start)
          .costlyField(
              "minimum",
              "The least value of f, or none unless it is declared or proved.",
              Problem::minimum)
          .costlyField("minimizer", "Where f is least, or none if unknown.", Problem::minimizer)
          .costlyField(
              "local_minimum",
              "f where a descent from the start ends, or none.",
              Problem::localMinimum)
          .costlyField(
              "local_minimizer",
              "Where a descent from the start ends, or none.",
              Problem::localMinimizer)
          .costlyField(
              "eigenvalues",
              "A quadratic's eigenvalues: as they were listed, or else rising.",
              ProblemFields::eigenvalues)
          .function(F, problem -> new Evaluator(problem, problem::objective))
          .function(GRAD, problem -> new Evaluator(problem, problem::gradient))
          .function(LOSS, problem -> new Evaluator(problem, x -> loss(problem, x)))
          .function(ACCURACY, problem -> new Evaluator(problem, x -> accuracy(problem, x)))
          .function(ON);

  private ProblemFields() {}

  /** The value that scripts see for a problem. */
  public static ProblemValue value(Problem problem, String name) {
    return new ProblemValue(TYPE, problem, name);
  }

  private static Node loss(Problem problem, Node x) {
    if (problem instanceof Model model) {
      return model.meanLoss(x);
    }
    throw new Refusal("only a model of a dataset has a loss", "`f(x)` is the objective");
  }

  private static Node accuracy(Problem problem, Node x) {
    return (problem instanceof Model model ? model.accuracy(x) : Optional.<Node>empty())
        .orElseThrow(() -> new Refusal("only a classifier has an accuracy", "`f(x)` is the loss"));
  }

  private static ProblemValue onOtherData(Call call) {
    if (call.self(Problem.class) instanceof Model model) {
      return value(model.on(DatasetFields.argument(call, "data"), call.budget()), "model");
    }
    throw new Refusal("only a model of a dataset can be put on other data");
  }

  private static long dim(Problem problem) {
    return problem instanceof Quadratic quadratic ? quadratic.unknowns() : problem.dim();
  }

  private static OptionalDouble kappa(Problem problem, Budget budget) {
    OptionalDouble mu = problem.strongConvexity(budget);
    OptionalDouble smoothness = problem.smoothness(budget);
    if (mu.orElse(-1) < 0 || smoothness.isEmpty()) {
      return OptionalDouble.empty();
    }
    double least = mu.getAsDouble();
    return OptionalDouble.of(
        least == 0 ? Double.POSITIVE_INFINITY : smoothness.getAsDouble() / least);
  }

  private static double[] start(Problem problem, Budget budget) {
    budget.reserve((long) Double.BYTES * problem.dim());
    return problem.start();
  }

  private static double[] eigenvalues(Problem problem, Budget budget) {
    if (problem instanceof Quadratic quadratic) {
      return quadratic.eigenvalues(budget);
    }
    throw new Refusal(
        "only a quadratic has eigenvalues",
        problem.hintTowardsQuadratic(
            "`local_model(problem).eigenvalues` are the Hessian's at the minimizer"));
  }

  /** A function of a problem: compiled once for numbers, and inlined for a traced point. */
  private static final class Evaluator {
    private final Problem problem;
    private final UnaryOperator<Node> graph;
    private final Lazy<Compiled> compiled = new Lazy<>(budget -> compile());

    private record Compiled(CompiledFunction function, boolean givesNumber) {}

    Evaluator(Problem problem, UnaryOperator<Node> graph) {
      this.problem = problem;
      this.graph = graph;
    }

    private Compiled compile() {
      Node input = Node.input(problem.dim());
      Node output = graph.apply(input);
      return new Compiled(new CompiledFunction(input, output), output.isScalar());
    }

    Object at(Call call) {
      Node given = Values.node(call.value("x"));
      if (given.size() != problem.dim()) {
        String size = given.isScalar() ? "is a number" : "has length " + given.size();
        throw Refusal.ofArgument(
            "x", "`x` " + size + ", but the problem has dimension " + problem.dim());
      }
      Node x = Node.concat(List.of(given));
      if (call.value("x") instanceof Node) {
        return graph.apply(x);
      }
      Compiled code = compiled.get(call.budget());
      double[] result = code.function().apply(x.values(), call.budget());
      return code.givesNumber() ? (Object) result[0] : result;
    }
  }
}
