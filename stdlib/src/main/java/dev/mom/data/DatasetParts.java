package dev.mom.data;

import dev.mom.linalg.Matrix;
import dev.mom.work.Budget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a {@link Dataset} is made of, as plain data. No array may be changed.
 *
 * @param raw the features before they were prepared
 * @param width how many of its columns are features, as a column of ones may follow them
 * @param names those columns' names, or none if they are numbered
 * @param categories the labels of each column that is a category, by its position
 * @param labels the classes that the targets are places among, or none if they are numbers
 * @param wholeTargets the targets of all the data that this is a part of, which give it its classes
 * @param scaling each column's unit, and its mean and deviation in that unit, or none
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record DatasetParts(
    Matrix raw,
    int width,
    List<String> names,
    Map<Integer, List<Object>> categories,
    double[] targets,
    @Nullable String targetName,
    List<Object> labels,
    double[] wholeTargets,
    Preparation preparation,
    List<double[]> scaling,
    double @Nullable [] truth,
    @Nullable Boolean zeroBased) {

  public Dataset assemble(Budget budget) {
    Map<Integer, Classes> classes = new HashMap<>();
    categories.forEach((column, its) -> classes.put(column, new Classes(its)));
    Dataset data =
        Dataset.prepare(
                new RawFeatures(
                    raw, names.isEmpty() ? RawFeatures.numberedNames(width) : names, classes),
                labels.isEmpty()
                    ? new Targets(
                        targets, targetName, false, wholeTargets, Targets.of(wholeTargets).known())
                    : Targets.coded(targets, targetName, new Classes(labels)),
                preparation,
                scaling.isEmpty() ? null : new Scaling(scaling),
                budget)
            .withTruth(truth);
    return zeroBased == null ? data : data.indexedFrom(zeroBased ? 0 : 1);
  }
}
