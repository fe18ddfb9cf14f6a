package dev.mom.certificate.check.guarantee;

import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;

/**
 * What a guarantee bounds, which is the least of some forms, or what it is given, which is that
 * each form is at most 1.
 *
 * @param name one of {@link #NAMES}, or {@link #CUSTOM}
 */
public record PathMeasure(String name, List<GramForm> forms) {
  public static final String CUSTOM = "custom";
  public static final String GAP = "gap";
  public static final String DISTANCE = "distance_squared";
  public static final List<String> NAMES =
      List.of(GAP, DISTANCE, "gradient_squared", "best_gap", "best_gradient_squared");

  static final String BEST = "best_";

  /**
   * The measure with a name. It adds the answers that it needs to the path.
   *
   * @param runs the iterates of one run, or of two, whose distance is then from each other
   * @param isGiven whether it is taken at the start, as a premise
   */
  public static PathMeasure named(
      String name, OraclePath path, List<List<RationalVector>> runs, boolean isGiven) {
    List<String> known =
        runs.size() > 1 ? List.of(DISTANCE) : isGiven ? NAMES.subList(0, 3) : NAMES;
    if (!known.contains(name)) {
      String argument = isGiven ? "given" : "of";
      throw Refusal.ofArgument(
          argument,
          "`%s` must be \"%s\", or a function of the %s"
              .formatted(
                  argument, String.join("\", \"", known), runs.size() > 1 ? "two paths" : "path"));
    }
    int last = isGiven ? 0 : runs.get(0).size() - 1;
    List<GramForm> forms = new ArrayList<>();
    for (int k = name.startsWith(BEST) ? 0 : last; k <= last; k++) {
      RationalVector x = runs.get(0).get(k);
      RationalVector other = runs.size() > 1 ? runs.get(1).get(k) : OraclePath.MINIMIZER;
      if (name.equals(DISTANCE)) {
        forms.add(GramForm.square(x.minus(other)));
      } else if (name.endsWith(GAP)) {
        forms.add(path.value(x, isGiven).minus(path.value(other, isGiven)));
      } else {
        forms.add(GramForm.square(path.gradient(x)));
      }
    }
    return new PathMeasure(name, forms);
  }
}
