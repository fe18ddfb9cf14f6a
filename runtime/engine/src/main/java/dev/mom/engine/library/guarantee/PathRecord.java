package dev.mom.engine.library.guarantee;

import dev.mom.certificate.check.guarantee.OraclePath;
import dev.mom.certificate.check.guarantee.PathMeasure;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.certificate.guarantee.FormReader;
import dev.mom.certificate.guarantee.UnrolledMethod.Run;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ListValue;
import dev.mom.engine.value.None;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Values;
import dev.mom.graph.Node;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a measure that is a function of the path, by calling it on a record for each run. */
final class PathRecord {
  private static final String TERM =
      "The position of one term of a sum, from 0. By default all are added.";

  private final OraclePath path;
  private final String argument;
  private final FormReader reader;

  PathRecord(OraclePath path, String argument) {
    this.path = path;
    this.argument = argument;
    reader = new FormReader(argument);
  }

  PathMeasure measure(FunctionValue function, List<Run> runs, Context context) {
    List<RecordValue> records = runs.stream().map(this::record).toList();
    List<GramForm> forms = new ArrayList<>();
    for (Object result : TracedCall.results(function, argument, records, context)) {
      forms.add(reader.form(TracedCall.node(result, argument)));
    }
    if (forms.isEmpty() || forms.size() > OraclePath.MOST_VECTORS) {
      throw Refusal.ofArgument(
          argument,
          "`" + argument + "` must give from 1 to " + OraclePath.MOST_VECTORS + " numbers");
    }
    return new PathMeasure(PathMeasure.CUSTOM, forms);
  }

  private RecordValue record(Run run) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("x", list(run.iterates()));
    run.sequences().forEach((name, values) -> fields.put(name, list(values)));
    fields.put("minimizer", reader.node(OraclePath.MINIMIZER));
    if (path.terms().stream().allMatch(FunctionClass::hasValues)) {
      fields.put("minimum", reader.node(path.value(OraclePath.MINIMIZER, true)));
    }
    fields.put("f", oracle("f", "The function's value at a point.", this::value));
    fields.put("grad", oracle("grad", "The gradient at a point, with no noise.", this::gradient));
    return RecordValue.of(fields);
  }

  private ListValue list(List<? extends @Nullable RationalVector> vectors) {
    Object[] items =
        vectors.stream().map(each -> each == null ? None.NONE : reader.node(each)).toArray();
    return new ListValue(items, items.length);
  }

  private static Builtin oracle(String name, String doc, Builtin.Body body) {
    return Builtin.named(name)
        .doc(doc)
        .param("point", Kind.NUMERIC, "A combination of the path's vectors.")
        .optional("term", Kind.COUNT, TERM)
        .body(body);
  }

  private Node value(Call call) {
    boolean isGiven = argument.equals("given");
    return reader.node(
        call.has("term")
            ? path.value(term(call), point(call), isGiven)
            : path.value(point(call), isGiven));
  }

  private Node gradient(Call call) {
    return reader.node(
        call.has("term") ? path.at(term(call), point(call)).g() : path.gradient(point(call)));
  }

  private RationalVector point(Call call) {
    return reader.vector(Values.node(call.value("point")));
  }

  private int term(Call call) {
    if (call.count("term") >= path.terms().size()) {
      throw Refusal.ofArgument("term", "`term` must be from 0 to " + (path.terms().size() - 1));
    }
    return call.count("term");
  }
}
