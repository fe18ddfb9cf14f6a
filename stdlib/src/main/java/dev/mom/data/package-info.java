/**
 * Datasets, and the readers of the files that they come from.
 *
 * <p>Start at {@link dev.mom.data.Dataset}. {@link dev.mom.data.CsvParser}, {@link
 * dev.mom.data.Libsvm} and {@link dev.mom.data.MatrixMarket} each read a {@link
 * dev.mom.data.DataFile}. For CSV, {@code CsvSample} finds the separator, {@code CsvHeader} the
 * names, and {@code CsvColumn} each column's type, before the whole file is parsed.
 */
package dev.mom.data;
