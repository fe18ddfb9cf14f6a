package dev.mom.certificate.check.guarantee;

import static dev.mom.certificate.check.FormSection.choice;
import static dev.mom.certificate.check.FormSection.integer;
import static dev.mom.certificate.check.FormSection.key;
import static dev.mom.certificate.check.FormSection.object;
import static dev.mom.certificate.check.FormSection.vector;

import dev.mom.certificate.check.FormSection;
import dev.mom.certificate.check.JsonField;
import dev.mom.certificate.check.guarantee.OraclePath.FreeVector;
import dev.mom.certificate.check.guarantee.OraclePath.Origin;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import dev.mom.work.Budget;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A saved guarantee. It is written to and read from JSON's values.
 *
 * @param label the author's name for the method, which nothing can check
 */
public record GuaranteeFile(
    String label, GuaranteeClaim claim, GuaranteeProof proof, double bound) {
  private static final String FORMAT = "mom-guarantee";
  private static final int VERSION = 1;

  /** Mending a multiplier can give it the digits of many coefficients. */
  private static final int MULTIPLIER_DIGITS = 10_000;

  /** Whether a file's JSON says that it holds a guarantee. */
  public static boolean describes(@Nullable Object json) {
    return json instanceof Map<?, ?> fields && FORMAT.equals(fields.get("format"));
  }

  /** Takes the test of whether a class is the library's one of that name and those parameters. */
  public Map<String, Object> write(Predicate<FunctionClass> isInLibrary) {
    OraclePath path = claim.path();
    List<Object> multipliers = new ArrayList<>();
    proof
        .multipliers()
        .forEach(
            (premise, multiplier) ->
                multipliers.add(
                    object(
                        "source",
                        key(premise.source()),
                        "index",
                        premise.index(),
                        "a",
                        premise.a(),
                        "b",
                        premise.b(),
                        "multiplier",
                        FormSection.write(multiplier))));
    Map<String, Object> file =
        object("format", FORMAT, "version", VERSION, "bound", bound, "label", label);
    file.put("of", write(claim.of()));
    file.put("given", write(claim.given()));
    file.put("relative_error", path.relativeError());
    file.put("class", FormSection.write(path.terms(), isInLibrary));
    file.put(
        "vectors",
        IntStream.range(path.hidden(), path.size()).mapToObj(i -> write(path.get(i))).toList());
    file.put(
        "runs",
        claim.runs().stream().map(run -> run.stream().map(FormSection::write).toList()).toList());
    file.put("proof", multipliers);
    return file;
  }

  private static Object write(FreeVector vector) {
    return object(
        "origin",
        key(vector.origin()),
        "term",
        vector.term(),
        "twin",
        vector.twin(),
        "point",
        FormSection.write(vector.point()));
  }

  private static Object write(PathMeasure measure) {
    return measure.name().equals(PathMeasure.CUSTOM)
        ? measure.forms().stream().map(FormSection::write).toList()
        : measure.name();
  }

  /** Says in words what a file proves. Refuses one that is malformed, or whose proof fails. */
  public static String verify(
      @Nullable Object json, Predicate<FunctionClass> isInLibrary, Budget budget) {
    GuaranteeFile file = read(new JsonField("", json), isInLibrary);
    double proved = file.proof.check(file.claim, budget);
    if (file.bound != proved) {
      throw new Refusal("`bound` is " + file.bound + ", but its proof gives " + proved);
    }
    return new GuaranteeText(file.claim, isInLibrary).summary(file.label, file.bound);
  }

  private static GuaranteeFile read(JsonField file, Predicate<FunctionClass> isInLibrary) {
    int version = file.get("version").integer();
    if (version != VERSION) {
      throw new Refusal("it has format version " + version + ", and this Mom reads " + VERSION);
    }
    file.only(
        "format",
        "version",
        "bound",
        "label",
        "of",
        "given",
        "relative_error",
        "class",
        "vectors",
        "runs",
        "proof");
    OraclePath path =
        new OraclePath(
            FormSection.terms(file.get("class"), isInLibrary), file.get("relative_error").number());
    for (JsonField vector : file.get("vectors").itemsUpTo(OraclePath.MOST_VECTORS)) {
      path.add(freeVector(vector, path));
    }
    List<List<RationalVector>> runs = runs(file.get("runs"), path);
    PathMeasure given = measure(file.get("given"), path, runs, true);
    PathMeasure of = measure(file.get("of"), path, runs, false);
    return new GuaranteeFile(
        file.get("label").text(),
        new GuaranteeClaim(path, runs, of, given),
        proof(file.get("proof")),
        file.get("bound").number());
  }

  private static FreeVector freeVector(JsonField field, OraclePath path) {
    field.only("origin", "term", "twin", "point");
    int index = path.size();
    Origin origin = choice(field.get("origin"), Origin.values());
    boolean followsAnswer = index > path.hidden() && path.get(index - 1).origin() == Origin.ANSWER;
    if (origin == Origin.MINIMIZER || (origin == Origin.ERROR && !followsAnswer)) {
      throw field.mustBe("a start, an offset, an answer, or the error of the answer before it");
    }
    return new FreeVector(
        origin,
        integer(field.get("term"), 0, path.terms().size() - 1),
        vector(field.get("point"), origin == Origin.ANSWER ? index + 1 : 0),
        integer(field.get("twin"), OraclePath.NONE, index - 1));
  }

  private static List<List<RationalVector>> runs(JsonField field, OraclePath path) {
    List<List<RationalVector>> runs = new ArrayList<>();
    for (JsonField run : field.itemsUpTo(2)) {
      List<RationalVector> iterates =
          run.itemsUpTo(OraclePath.MOST_VECTORS).stream().map(x -> vector(x, path.size())).toList();
      if (iterates.isEmpty()
          || !isOwnStart(iterates.get(0), path, runs)
          || (!runs.isEmpty() && iterates.size() != runs.get(0).size())) {
        throw run.mustBe("the iterates from a start of its own, as many as in any other run");
      }
      if (path.behind(iterates).nextSetBit(0) < path.hidden()) {
        throw run.mustBe("a run of a method that does not know x*");
      }
      runs.add(iterates);
    }
    if (runs.isEmpty()) {
      throw field.mustBe("a list of one or two runs");
    }
    return runs;
  }

  private static boolean isOwnStart(
      RationalVector x, OraclePath path, List<List<RationalVector>> earlier) {
    return !x.isZero()
        && x.is(RationalVector.unit(x.length() - 1))
        && path.get(x.length() - 1).origin() == Origin.START
        && earlier.stream().noneMatch(run -> run.get(0).is(x));
  }

  private static PathMeasure measure(
      JsonField field, OraclePath path, List<List<RationalVector>> runs, boolean isGiven) {
    if (field.value() instanceof String name) {
      return PathMeasure.named(name, path, runs, isGiven);
    }
    int size = path.size();
    return new PathMeasure(
        PathMeasure.CUSTOM,
        field.itemsUpTo(OraclePath.MOST_VECTORS).stream()
            .map(form -> FormSection.form(form, size, size))
            .toList());
  }

  private static GuaranteeProof proof(JsonField field) {
    Map<Premise, Rational> multipliers = new LinkedHashMap<>();
    for (JsonField row : field.itemsUpTo(GuaranteeProof.MOST_MULTIPLIERS)) {
      row.only("source", "index", "a", "b", "multiplier");
      Premise premise =
          new Premise(
              choice(row.get("source"), Premise.Source.values()),
              row.get("index").integer(),
              row.get("a").integer(),
              row.get("b").integer());
      if (multipliers.put(premise, row.get("multiplier").exact(MULTIPLIER_DIGITS)) != null) {
        throw row.mustBe("the only row for its inequality");
      }
    }
    return new GuaranteeProof(multipliers);
  }
}
