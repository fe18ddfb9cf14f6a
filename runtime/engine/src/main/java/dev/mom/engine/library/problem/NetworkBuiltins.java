package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.data.DatasetFields;
import dev.mom.engine.value.Kind;
import dev.mom.linalg.Numerals;
import dev.mom.problem.Model;
import dev.mom.problem.network.Activation;
import dev.mom.problem.network.Network;
import dev.mom.problem.network.SoftmaxRegression;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Makes softmax regression and networks. */
public final class NetworkBuiltins {
  /** Far more than anyone trains without skip connections. */
  private static final int MOST_HIDDEN_LAYERS = 1000;

  private static final Builtin SOFTMAX_REGRESSION =
      Builtin.named("softmax_regression")
          .doc(
              "The mean cross-entropy of a linear model with any number of classes. The point"
                  + " holds one class's weights after another, with the labels in sorted order.")
          .param("data", Kind.ANY, "A dataset whose targets are labels.")
          .reusedWith("data")
          .optional(
              "ridge", Kind.NUMBER, 0, "Adds ridge / 2 times the squared norm of the weights.")
          .optional("start", Kind.NUMERIC, 0, "The first iterate, or one number for each entry.")
          .optional(
              "free_intercept",
              Kind.BOOLEAN,
              false,
              "Whether the ridge and the penalty leave the intercepts out.")
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("softmax_regression(dataset([[2], [6]], [0, 1])).grad([0, 0])", "[1, -1]")
          .body(
              call ->
                  PenaltyBuiltins.penalized(softmaxRegression(call), "softmax_regression", call));

  private static final Builtin MLP =
      Builtin.named("mlp")
          .doc(
              "The mean loss of a fully connected network. The point holds each layer's weights and"
                  + " then its biases, as PyTorch's `parameters()` does.")
          .param("data", Kind.ANY, "A dataset.")
          .reusedWith("data")
          .param("hidden", Kind.VECTOR, "The width of each hidden layer, as in [32].")
          .optional("activation", Kind.STRING, "relu", "\"relu\", \"tanh\" or \"gelu\".")
          .optional(
              "loss",
              Kind.STRING,
              "cross_entropy",
              "\"cross_entropy\" for labels, or \"squared\" for half the squared error.")
          .optional(
              "ridge",
              Kind.NUMBER,
              0,
              "Adds ridge / 2 times the squared norm of the weights and biases.")
          .optional("seed", Kind.INTEGER, 0, "The same seed gives the same random start.")
          .optional(
              "start", Kind.NUMERIC, "The first iterate. Left out, it is random as in `nn.Linear`.")
          .optional(
              "free_intercept",
              Kind.BOOLEAN,
              false,
              "Whether the ridge and the penalty leave the biases out.")
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("mlp(dataset([[2], [6]], [0, 1]), hidden: [3]).dim", "14")
          .body(call -> PenaltyBuiltins.penalized(network(call), "mlp", call));

  public static final List<Builtin> ALL = List.of(SOFTMAX_REGRESSION, MLP);

  private NetworkBuiltins() {}

  private static Model softmaxRegression(Call call) {
    return SoftmaxRegression.of(
        DatasetFields.argument(call, "data"),
        call.number("ridge"),
        call.flag("free_intercept"),
        QuadraticBuiltins.point(call, "start"),
        call.budget());
  }

  private static Model network(Call call) {
    Network.Settings settings =
        new Network.Settings(
            widths(call.vector("hidden")),
            chosen(call, "activation", Activation.values()),
            chosen(call, "loss", Network.Criterion.values()),
            call.number("ridge"),
            call.flag("free_intercept"),
            call.integer("seed"),
            call.has("start") ? QuadraticBuiltins.point(call, "start") : null);
    return Network.of(DatasetFields.argument(call, "data"), settings, call.budget());
  }

  private static List<Integer> widths(double[] hidden) {
    if (hidden.length > MOST_HIDDEN_LAYERS) {
      throw Refusal.ofArgument(
          "hidden", "a network has at most " + MOST_HIDDEN_LAYERS + " hidden layers");
    }
    List<Integer> widths = new ArrayList<>();
    for (double width : hidden) {
      if (width < 1 || width != (int) width) {
        throw Refusal.ofArgument(
            "hidden",
            width > Integer.MAX_VALUE
                ? "a layer of " + Numerals.show(width) + " units does not fit in memory"
                : "a layer's width must be a whole number, 1 or more, but is "
                    + Numerals.show(width));
      }
      widths.add((int) width);
    }
    return widths;
  }

  /** The option that a string argument names, in lower case. */
  private static <T extends Enum<T>> T chosen(Call call, String argument, T[] options) {
    List<String> names =
        Arrays.stream(options).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    String given = call.string(argument);
    if (!names.contains(given)) {
      throw Refusal.ofArgument(
          argument,
          "there is no " + argument + " \"" + given + "\"",
          "choose \"" + String.join("\" or \"", names) + "\"");
    }
    return options[names.indexOf(given)];
  }
}
