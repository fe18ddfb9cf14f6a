package dev.mom.report.playground;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.util.ArrayList;
import java.util.List;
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

  private static final String READOUTS =
      """
      print [
        {
          tuning: row.name,
          stable: a.stable,
          rate: a.rate,
          efold: a.efold,
          h2_squared: a.h2_squared,
          hinf_squared: a.hinf_squared,
          over_floor: a.hinf_squared / a.hinf_floor,
          peak_frequency: a.peak_frequency,
          wall: a.wall,
          mean_gap: a.mean_gap,
          risk: a.risk(%1$s),
          risk_premium: a.risk_premium(%1$s)
        }
        for row in [
      %2$s
        ]
        for a in [row.analysis]
      ]
      """;

  private static final String ROW =
      """
          {
            name: "%s",
            analysis: analyze(%s, %s, noise: gaussian(variance: %s))
          }\
      """;

  /** A script that prints the readouts of the tuning, and of the one beside it. */
  static String mom(Selection chosen, Query query) {
    String problem = chosen.problemCode();
    String variance = Query.plain(query.number("variance"));
    List<String> rows = new ArrayList<>();
    rows.add(ROW.formatted(chosen.name(), problem, chosen.tuningCode(), variance));
    chosen.rival().ifPresent(name -> rows.add(ROW.formatted(name, problem, name, variance)));
    return chosen.preamble()
        + READOUTS.formatted(Query.plain(query.number("theta")), String.join(",\n", rows));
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
