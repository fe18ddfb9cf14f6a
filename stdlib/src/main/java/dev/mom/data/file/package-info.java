/**
 * The readers of data files.
 *
 * <p>{@link dev.mom.data.file.CsvParser}, {@link dev.mom.data.file.Libsvm} and {@link
 * dev.mom.data.file.MatrixMarket} each read a {@link dev.mom.data.file.DataFile}. For CSV, {@code
 * CsvSample} finds the separator, {@code CsvHeader} the names, and {@code CsvColumn} each column's
 * type, before the whole file is parsed.
 */
package dev.mom.data.file;
