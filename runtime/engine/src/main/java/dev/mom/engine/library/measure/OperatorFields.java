package dev.mom.engine.library.measure;

import dev.mom.analysis.OperatorAnalysis;
import dev.mom.engine.value.ObjectType;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.work.Budget;
import java.util.List;

/** What {@code analyze} gives for a linear operator. */
public final class OperatorFields {
  public static final ObjectType<OperatorAnalysis> TYPE =
      new ObjectType<OperatorAnalysis>("analysis on an operator")
          .field("stable", "Whether the error dies out.", (it, context) -> it.isStable())
          .field("rate", "The long-run factor per step.", (it, context) -> it.rate())
          .field("efold", "The steps that shrink the error by e.", (it, context) -> it.efold())
          .costlyField("roots", "Each mode's eigenvalue and roots.", OperatorFields::roots);

  private static final List<String> COLUMNS =
      List.of("eigenvalue_re", "eigenvalue_im", "re", "im", "modulus");

  private OperatorFields() {}

  private static Object roots(OperatorAnalysis analysis, Budget budget) {
    return Values.list(analysis.roots().stream().map(OperatorFields::row).toList(), budget);
  }

  private static RecordValue row(OperatorAnalysis.ModeRoot mode) {
    Object[] cells = {
      mode.eigenvalue().real,
      mode.eigenvalue().imaginary,
      mode.root().real,
      mode.root().imaginary,
      mode.root().getMagnitude()
    };
    return new RecordValue(COLUMNS, cells);
  }
}
