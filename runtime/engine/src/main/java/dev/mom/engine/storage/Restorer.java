package dev.mom.engine.storage;

import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.compiler.Prelude;
import dev.mom.engine.construct.Declarations;
import dev.mom.engine.interpreter.FieldAccess;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.library.data.DatasetRecipe;
import dev.mom.engine.library.data.StoredCsv;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Items;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.MatrixValue;
import dev.mom.engine.value.NoiseValue;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.Recipe;
import dev.mom.engine.value.RecordValue;
import dev.mom.engine.value.Signature;
import dev.mom.engine.value.Storable;
import dev.mom.engine.value.Table;
import dev.mom.engine.value.TuningValue;
import dev.mom.engine.value.Values;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.SparseMatrix;
import dev.mom.syntax.Source;
import dev.mom.syntax.parser.Parser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes values from their recipes. */
final class Restorer {
  private final BiFunction<Signature, Object, FunctionValue> hostFunction;
  private final RunState run;
  private final Parser parser = new Parser();

  Restorer(BiFunction<Signature, Object, FunctionValue> hostFunction, RunState run) {
    this.hostFunction = hostFunction;
    this.run = run;
  }

  Compiler.Unbound function(String source, List<String> outside, RecordValue notes) {
    String doc = notes.get("doc") instanceof String text ? text : "";
    return new Compiler(parser, Map.of(), run)
        .function(new Source("<stored>", source), doc, outside);
  }

  Object make(Recipe recipe, RecordValue notes) {
    return switch (recipe.form()) {
      case LIST -> Recipe.list(recipe.parts());
      case RECORD -> notes.get(Format.REALS) == null ? record(recipe) : record(recipe).asReals();
      case TABLE ->
          Table.ofColumns(recipe.part(0, RecordValue.class))
              .withCategories(recipe.part(1, Items.class).asList(String.class));
      case MATRIX ->
          MatrixValue.dense(
              count(recipe, 0), count(recipe, 1), recipe.part(2, Vector.class).array());
      case SPARSE_MATRIX ->
          new MatrixValue(
              new SparseMatrix(
                  count(recipe, 0),
                  recipe.part(1, int[].class),
                  recipe.part(2, int[].class),
                  recipe.part(3, Vector.class).array()));
      case CSV_TABLE -> new Table(new StoredCsv(recipe));
      case DATASET -> DatasetRecipe.restore(recipe, run);
      case LIBRARY -> run.library(recipe.part(0, String.class));
      case HOST_FUNCTION -> hostFunction.apply(signature(notes), recipe.parts().get(0));
      case RESULT, RESULT_OF_CALL -> StoredResult.restore(recipe, notes, run);
      case CALL -> labelled(call(recipe, run), notes);
      case FIELD ->
          labelled(
              FieldAccess.get(recipe.parts().get(0), recipe.part(1, String.class), run), notes);
      case SUM -> labelled(sum(recipe), notes);
      case METHOD -> asInLibrary((FunctionValue) Declarations.restore(recipe, run));
      default -> labelled(Declarations.restore(recipe, run), notes);
    };
  }

  /**
   * A private method of the library is stored as source, since a later release may drop it. While
   * the library has the same one, that takes its place, so that its name stays hidden.
   */
  private Object asInLibrary(FunctionValue method) {
    Object own = Prelude.own(method.name(), parser);
    return own != null && Values.equal(own, method, run) ? own : method;
  }

  static Object call(Recipe recipe, Context context) {
    List<Object> arguments = new ArrayList<>(recipe.part(1, Items.class).asList());
    List<@Nullable String> labels = new ArrayList<>(Collections.nCopies(arguments.size(), null));
    RecordValue named = recipe.part(2, RecordValue.class);
    labels.addAll(named.fieldNames());
    arguments.addAll(named.asMap().values());
    return recipe
        .part(0, FunctionValue.class)
        .callNamed(context, labels.toArray(new String[0]), arguments.toArray());
  }

  private static Object sum(Recipe recipe) {
    return recipe.parts().get(0) instanceof NoiseValue noise
        ? noise.plus(recipe.part(1, NoiseValue.class))
        : recipe.part(0, ProblemValue.class).plus(recipe.part(1, ProblemValue.class));
  }

  /** Gives a value its name, and a tuning the fields that a search or a declaration had added. */
  private static Object labelled(Object made, RecordValue notes) {
    Object value =
        made instanceof TuningValue tuning && notes.get("fields") instanceof RecordValue fields
            ? tuning.madeBy(tuning, fields)
            : made;
    return notes.get(Storable.NAME) instanceof String name
        ? Declarations.renamed(value, name)
        : value;
  }

  private static RecordValue record(Recipe recipe) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < recipe.parts().size(); at += 2) {
      fields.put(recipe.part(at, String.class), recipe.parts().get(at + 1));
    }
    return RecordValue.of(fields);
  }

  private static Signature signature(RecordValue notes) {
    Parameter.Mode mode =
        notes.get("rest", Boolean.class) ? Parameter.Mode.REST : Parameter.Mode.REQUIRED;
    return new Signature(
        notes.get(Storable.NAME, String.class),
        notes.get("parameters", Items.class).asList(String.class).stream()
            .map(name -> new Parameter(name, Kind.ANY, mode, "", ""))
            .toList());
  }

  private static int count(Recipe recipe, int position) {
    return recipe.part(position, Double.class).intValue();
  }
}
