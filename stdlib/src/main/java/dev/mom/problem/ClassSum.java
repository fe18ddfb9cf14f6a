package dev.mom.problem;

import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The sums of one member of each class. Its mu and L, which tunings read, are the first term's. */
public record ClassSum(List<ProblemClass> terms) implements ProblemClass {
  /** Splitting methods take two or three. */
  public static final int MOST_TERMS = 16;

  public static ClassSum of(ProblemClass first, ProblemClass second) {
    List<ProblemClass> terms = new ArrayList<>();
    for (ProblemClass each : List.of(first, second)) {
      terms.addAll(each instanceof ClassSum sum ? sum.terms : List.of(each));
    }
    if (terms.size() > MOST_TERMS) {
      throw new Refusal("a sum can have at most " + MOST_TERMS + " classes");
    }
    return new ClassSum(List.copyOf(terms));
  }

  @Override
  public String name() {
    return terms.stream().map(ProblemClass::name).collect(Collectors.joining(" + "));
  }

  /** Refuses, so that nothing takes the first term for the whole. */
  @Override
  public Optional<Penalty> penalty() {
    throw notOneFunction();
  }

  @Override
  public OptionalDouble strongConvexity(Budget budget) {
    return terms.get(0).strongConvexity(budget);
  }

  @Override
  public OptionalDouble smoothness(Budget budget) {
    return terms.get(0).smoothness(budget);
  }
}
