package dev.mom.engine.library.design;

import dev.mom.design.Range;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.design.Goals.Constraint;
import dev.mom.engine.library.design.Goals.Label;
import dev.mom.engine.library.design.Goals.Relation;
import dev.mom.engine.library.design.Goals.Term;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.noise.Noise;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One call of the function {@code design}, which says in values what the block says in lines. */
final class DesignCall {
  private static final String SUBJECT_TO = "subject_to";
  private static final String FORM =
      "write a constraint as three items, as in `[\"efold\", \"<=\", 20]`; a side is a number, the"
          + " name of a field, or a function that gives a number";

  static final Builtin DESIGN =
      Builtin.named("design")
          .doc(
              "The best tuning by your own goals, as a `design` block finds it. A goal is the name"
                  + " of a field, or a function of the tuning on trial. That has the method's"
                  + " parameters, the fields of its analysis or certificate, and the `tuning`.")
          .param("method", Kind.FUNCTION, "A linear method, such as heavy_ball.")
          .param("problem", Kind.PROBLEM, "A quadratic, a class, or a problem with known mu and L.")
          .optional("minimize", Kind.ANY, "The goal that is to be least.")
          .optional("maximize", Kind.ANY, "Or the goal that is to be greatest.")
          .optional(
              SUBJECT_TO,
              Kind.LIST,
              "Constraints such as [\"efold\", \"<=\", 20]. Each has \"<=\", \">=\" or \"==\""
                  + " between two goals or numbers.")
          .optional("noise", Kind.NOISE, "The gradient's error: gaussian() unless given.")
          .optional(
              "vary",
              Kind.RECORD,
              "Ranges, as in {lr: [1e-4, 1]}. Only a method outside GMM needs them.")
          .example(
              "round(design(gd, quadratic(mu: 1, L: 4), minimize: \"alpha\", subject_to: [[\"rate\", \"<=\", 0.9]]).alpha, 6)",
              "0.1")
          .returns(Kind.TUNING)
          .body(call -> new DesignCall(call).compute());

  private final Call call;
  private final Signature method;
  private final Map<String, Range> ranges;
  private final TrialFields fields = new TrialFields();
  private final List<Constraint> constraints = new ArrayList<>();

  private DesignCall(Call call) {
    this.call = call;
    method = call.function("method").signature();
    ranges = FrontierTable.ranges(call);
  }

  private TuningValue compute() {
    boolean maximize = call.has("maximize");
    if (maximize == call.has("minimize")) {
      throw new Refusal(
          "a design needs exactly one of `minimize` and `maximize`",
          "make any other wish a constraint, with `subject_to`");
    }
    String aim = maximize ? "maximize" : "minimize";
    Term objective = goal(call.value(aim), aim, aim);
    if (call.has(SUBJECT_TO)) {
      Items given = call.list(SUBJECT_TO);
      for (int i = 0; i < given.size(); i++) {
        addConstraint(given.get(i), SUBJECT_TO + "[" + i + "]");
      }
    }
    Noise noise = call.has("noise") ? call.noise("noise").noise() : Noise.white(1);
    return new Designer(
            call.value("method"), ranges, call.problem("problem").problem(), noise, call.context())
        .solve(new Goals(objective, maximize, constraints, call.context()));
  }

  private void addConstraint(Object given, String place) {
    if (given instanceof FunctionValue) {
      throw Refusal.ofArgument(
          SUBJECT_TO,
          "`" + place + "` is a function, which cannot tell the search how far off it is",
          FORM);
    }
    if (!(given instanceof Items parts
        && parts.size() == 3
        && parts.get(1) instanceof String sign)) {
      throw Refusal.ofArgument(
          SUBJECT_TO,
          "`" + place + "` must be a constraint, but is " + Values.describe(given),
          FORM);
    }
    Relation relation = relation(sign, parts.get(2));
    if (relation == Relation.EQUAL
        && parts.get(0) instanceof String name
        && parts.get(2) instanceof Double number
        && Designer.canFix(name, method, ranges.keySet())) {
      ranges.put(name, new Range(number, number));
      return;
    }
    Term left = side(parts.get(0), place + "[0]");
    Term right = side(parts.get(2), place + "[2]");
    String text = left.label().text() + " " + sign + " " + right.label().text();
    constraints.add(new Constraint(new Label(text, null), left, relation, right));
  }

  private static Relation relation(String sign, Object right) {
    return switch (sign) {
      case "<=", "<" -> Relation.AT_MOST;
      case ">=", ">" -> Relation.AT_LEAST;
      case "==" -> right.equals(true) ? Relation.HOLDS : Relation.EQUAL;
      default ->
          throw Refusal.ofArgument(
              SUBJECT_TO,
              "a constraint compares by <=, >= or ==, and not by " + Values.brief(sign));
    };
  }

  private Term side(Object given, String place) {
    return given instanceof Double || given instanceof Boolean
        ? new Term(new Label(Values.brief(given), null), trial -> given)
        : goal(given, place, SUBJECT_TO);
  }

  /** A field or a function of the tuning on trial. Errors call a function by its place. */
  private Term goal(Object given, String place, String argument) {
    if (!(given instanceof String || given instanceof FunctionValue)) {
      throw Refusal.ofArgument(
          argument,
          "`%s` must be a function or the name of a field, but is %s"
              .formatted(place, Values.describe(given)));
    }
    return new Term(
        new Label(given instanceof String name ? name : place, null),
        trial -> {
          trial.markRead();
          return given instanceof FunctionValue function
              ? call.apply(function, fields.of(trial.candidate()))
              : TrialFields.get(trial.candidate(), (String) given, call.context());
        });
  }
}
