package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.util.Objects;
import java.util.stream.Collectors;

/** The code that the page's copy buttons give. */
final class Snippets {
  private static final String USAGE =
      """


      optimizer = Optimizer(model.parameters())
      # Mom's figures are for the iterate x[k]. Between steps the weights may be a look-ahead
      # point, so evaluate the model inside `with optimizer.iterate():`.
      """;

  private Snippets() {}

  /** A script that prints the readouts. Names in the query must have been checked. */
  static String mom(Query query, ScriptChoices offers, Value tuning) {
    String name = query.has("tuning") ? query.text("tuning") : "";
    String problem = query.has("problem") ? query.text("problem") : "";
    StringBuilder code = new StringBuilder();
    if (offers.file != null && (!problem.isEmpty() || offers.tunings.containsKey(name))) {
      String path = offers.file.toAbsolutePath().normalize().toString();
      code.append("import \"").append(path.replaceAll("[\\\\\"{]", "\\\\$0")).append("\"\n\n");
    }
    String model =
        problem.isEmpty()
            ? "quadratic(mu: 1, L: " + Query.plain(query.number("kappa")) + ")"
            : Objects.requireNonNull(offers.problems.get(problem)).local()
                ? "local_model(" + problem + ")"
                : problem;
    if (name.isEmpty()) {
      name =
          "gmm(alpha: %s, beta: %s, nu: %s)"
              .formatted(tuning.get("alpha"), tuning.get("beta"), tuning.get("nu"));
    }
    return code
        + "print compare(\n  %s,\n  [%s],\n  noise: gaussian(variance: %s),\n  theta: %s\n)\n"
            .formatted(
                model,
                name,
                Query.plain(query.number("variance")),
                Query.plain(query.number("theta")));
  }

  /** PyTorch's own SGD where its weights are the tuning's iterates, or a generated optimizer. */
  static String torch(Mom mom, Value tuning) {
    try {
      Value arguments = mom.get("to_torch").call(tuning);
      // With Nesterov momentum, SGD's weights are the look-ahead points, whose figures differ.
      if (arguments.has("nesterov") && !arguments.get("nesterov").asBoolean()) {
        return sgd(arguments);
      }
    } catch (MomException e) {
      PlaygroundApi.requireRefusal(e);
    }
    return mom.get("to_python").call(tuning).asString() + USAGE;
  }

  private static String sgd(Value arguments) {
    return arguments.fields().stream()
        .map(name -> "    " + name + "=" + python(arguments.get(name)) + ",\n")
        .collect(
            Collectors.joining(
                "", "optimizer = torch.optim.SGD(\n    model.parameters(),\n", ")\n"));
  }

  private static String python(Value value) {
    return value.type() != Value.Type.BOOLEAN
        ? value.toString()
        : value.asBoolean() ? "True" : "False";
  }
}
