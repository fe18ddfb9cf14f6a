package dev.mom.engine.library.export;

import dev.mom.engine.output.Display;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.TuningValue;
import dev.mom.graph.Shape;
import dev.mom.linalg.Vectors;
import dev.mom.noise.Minibatch;
import dev.mom.noise.Noise;
import dev.mom.problem.Model;
import dev.mom.problem.ModelForm;
import dev.mom.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The PyTorch lines that repeat a run. A setting holds only for the same loss, ridge, batches and
 * start, so for a model on data the lines spell out all of them. They hold none of a user's text.
 */
public record TorchTrainingLoop(Problem problem, Noise noise, long steps, Context context) {
  /**
   * The lines for a call of a library method on numbers and booleans.
   *
   * @param isSgd whether torch.optim.SGD takes exactly its steps. If not, Mom generates the
   *     optimizer.
   */
  public String lines(TuningValue tuning, boolean isSgd) {
    Optional<Minibatch> batches = Minibatch.in(noise);
    if (!(problem instanceof Model model) || noise.terms().size() > batches.stream().count()) {
      return isSgd
          ? "optimizer = torch.optim.SGD(parameters, %s)".formatted(keywords(tuning))
          : String.join("\n", generated(tuning, "parameters"))
              + "\n# Read the result inside `with optimizer.iterate():`.";
    }
    ModelForm form = model.form();
    double ridge = form.ridge().weight();
    boolean decays = isSgd && ridge > 0 && form.ridge().coversAll();
    List<String> lines = new ArrayList<>();
    lines.add("# X holds the dataset's features, with any scaling and column of ones that it has.");
    lines.add("# y holds " + targets(form) + ".");
    lines.add("import " + (isSgd ? "" : "copy, ") + "itertools, torch");
    lines.add("from torch import nn");
    lines.addAll(modelLines(form));
    if (isSgd) {
      lines.add(
          "optimizer = torch.optim.SGD(model.parameters(), %s%s)"
              .formatted(keywords(tuning), decays ? ", weight_decay=" + number(ridge) : ""));
    } else {
      lines.addAll(generated(tuning, "model.parameters()"));
    }
    lines.addAll(
        batches.map(this::loaderLines).orElse(List.of("batches = itertools.repeat((X, y))")));
    lines.add("for inputs, targets in itertools.islice(batches, %d):".formatted(steps));
    lines.add("    loss = " + loss(form));
    if (ridge > 0 && !decays) {
      lines.add("    loss = loss + %s / 2 * %s".formatted(number(ridge), squaredWeights(form)));
    }
    lines.addAll(
        List.of("    optimizer.zero_grad()", "    loss.backward()", "    optimizer.step()"));
    if (!isSgd) {
      lines.add("with optimizer.iterate():  # Outside, the weights are the next gradient's point.");
      lines.add("    model = copy.deepcopy(model)");
    }
    return String.join("\n", lines);
  }

  private List<String> generated(TuningValue tuning, String parameters) {
    RecordValue arguments = tuning.arguments();
    List<String> keywords = new ArrayList<>();
    for (String name : arguments.fieldNames()) {
      Object value = Objects.requireNonNull(arguments.get(name));
      keywords.add(
          name + "=" + (value instanceof Boolean on ? on ? "True" : "False" : number(value)));
    }
    return List.of(
        "import mom, mom.torch",
        "tuning = mom.%s(%s)".formatted(tuning.methodName(), String.join(", ", keywords)),
        "optimizer = mom.torch.Optimizer(%s, tuning)".formatted(parameters));
  }

  private String keywords(TuningValue tuning) {
    RecordValue sgd =
        (RecordValue) ((FunctionValue) context.library("to_torch")).call(context, tuning);
    return "lr=%s, momentum=%s%s"
        .formatted(
            number(Objects.requireNonNull(sgd.get("lr"))),
            number(Objects.requireNonNull(sgd.get("momentum"))),
            Framework.isOn(sgd, "nesterov") ? ", nesterov=True" : "");
  }

  private String number(Object value) {
    return Display.inline(value, context);
  }

  private static String targets(ModelForm form) {
    return switch (form.loss()) {
      case HALF_SQUARED_ERROR -> "its targets";
      case LOGISTIC ->
          "0.0 for the first of the two labels in sorted order, and 1.0 for the second";
      case CROSS_ENTROPY -> "each label's position among the sorted classes, as integers";
    };
  }

  private List<String> modelLines(ModelForm form) {
    List<String> layers = new ArrayList<>();
    for (Shape part : problem.parts()) {
      if (form.activation().isEmpty()) {
        layers.add(
            "nn.Linear(%d, %d, bias=False)"
                .formatted(
                    part.isMatrix() ? part.columns() : part.size(),
                    part.isMatrix() ? part.rows() : 1));
      } else if (part.isMatrix()) {
        layers.add("nn.Linear(%d, %d)".formatted(part.columns(), part.rows()));
      }
    }
    String model =
        form.activation()
            .map(name -> "nn.Sequential(" + String.join(", nn." + name + "(), ", layers) + ")")
            .orElse(layers.get(0));
    return List.of(
        "model = " + model + ".to(X.dtype)",
        Vectors.largest(problem.start()) == 0
            ? "for weights in model.parameters(): nn.init.zeros_(weights)"
            : "# This keeps PyTorch's random start, in place of the problem's.");
  }

  private List<String> loaderLines(Minibatch batches) {
    List<String> lines = new ArrayList<>(List.of("data = torch.utils.data.TensorDataset(X, y)"));
    String order = "shuffle=True, drop_last=" + (batches.dropLast() ? "True" : "False");
    if (!batches.shuffle()) {
      lines.add("# For shuffled epochs, ask again with `minibatch(..., shuffle: true)`.");
      lines.add(
          "rows = torch.utils.data.RandomSampler(data, replacement=True, num_samples=%d * %d)"
              .formatted(steps, batches.size()));
      order = "sampler=rows";
    }
    lines.add(
        "loader = torch.utils.data.DataLoader(data, batch_size=%d, %s)"
            .formatted(batches.size(), order));
    lines.add("batches = itertools.chain.from_iterable(itertools.repeat(loader))");
    return lines;
  }

  private static String loss(ModelForm form) {
    return switch (form.loss()) {
      case HALF_SQUARED_ERROR ->
          "nn.functional.mse_loss(model(inputs)[:, 0], targets) / 2  # The half matters.";
      case LOGISTIC ->
          "nn.functional.binary_cross_entropy_with_logits(model(inputs)[:, 0], targets)";
      case CROSS_ENTROPY -> "nn.functional.cross_entropy(model(inputs), targets)";
    };
  }

  /** What the ridge covers. Intercepts are a network's biases or a linear model's last column. */
  private static String squaredWeights(ModelForm form) {
    if (form.ridge().coversAll()) {
      return "sum(weights.square().sum() for weights in model.parameters())";
    }
    return form.activation().isPresent()
        ? "sum(layer.weight.square().sum() for layer in model[::2])"
        : "model.weight[:, :-1].square().sum()";
  }
}
