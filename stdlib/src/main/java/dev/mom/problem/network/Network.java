package dev.mom.problem.network;

import dev.mom.data.Dataset;
import dev.mom.problem.Model;
import dev.mom.problem.Point;
import dev.mom.problem.Ridge;
import dev.mom.work.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A fully connected network with biases. Its curvatures and its minimum are unknown. */
public final class Network implements LayeredModel {
  /** What a row of data costs. */
  public enum Criterion {
    /** Of the softmax of one output for each class. */
    CROSS_ENTROPY,
    /** Half the squared error of a single output. */
    SQUARED
  }

  /**
   * What a network is made of.
   *
   * @param hidden the width of each hidden layer
   * @param freeBiases whether the ridge leaves the biases out
   * @param seed for the random start, which a given {@code start} replaces
   */
  public record Settings(
      List<Integer> hidden,
      Activation activation,
      Criterion criterion,
      double ridge,
      boolean freeBiases,
      long seed,
      @Nullable Point start) {}

  private final Dataset training;
  private final boolean classifies;
  private final NetworkLoss loss;
  private final Ridge ridge;
  private final double[] start;

  private Network(
      Dataset training,
      boolean classifies,
      Layers layers,
      Ridge ridge,
      double[] start,
      Dataset data,
      Budget budget) {
    this.training = training;
    this.classifies = classifies;
    this.ridge = ridge;
    this.start = start;
    double[] targets =
        classifies
            ? LayeredModel.classPositions(data, training, budget)
            : data.numericTargets(budget);
    loss = new NetworkLoss(layers, data.features(), targets, classifies);
  }

  public static Model of(Dataset data, Settings settings, Budget budget) {
    boolean classifies = settings.criterion() == Criterion.CROSS_ENTROPY;
    List<Integer> widths = new ArrayList<>(List.of(data.features().columns()));
    widths.addAll(settings.hidden());
    widths.add(classifies ? LayeredModel.countClasses(data, budget) : 1);
    Layers layers = new Layers(widths, true, settings.activation());
    int dim = layers.dim();
    budget.reserve((long) Double.BYTES * dim);
    Ridge ridge =
        settings.freeBiases()
            ? Ridge.except(layers::isBias, settings.ridge(), dim, budget)
            : Ridge.of(settings.ridge());
    Point given = settings.start();
    double[] start =
        given == null
            ? layers.randomStart(new SplittableRandom(settings.seed()))
            : given.checked("start", dim).entries(dim);
    return new Network(data, classifies, layers, ridge, start, data, budget);
  }

  @Override
  public Model on(Dataset data, Budget budget) {
    return new Network(
        training,
        classifies,
        loss.layers(),
        ridge,
        start,
        data.forModelOf(training, budget),
        budget);
  }

  @Override
  public NetworkLoss loss() {
    return loss;
  }

  @Override
  public Ridge ridge() {
    return ridge;
  }

  @Override
  public double[] start() {
    return start;
  }

  @Override
  public Optional<String> obstacleToLocalModel() {
    return Optional.of("a network has no local model: its curvature changes as it trains");
  }
}
