/**
 * {@code mom sweep}: runs a script for each combination of params, and can resume after a stop.
 * Start with {@code Sweep}. A {@code Grid} numbers the combinations, {@code CombinationRunner}
 * turns one into a {@code Row}, the {@code Journal} stores the rows, and {@code CsvFile} keeps the
 * results file in step with it.
 */
package dev.mom.sweep;
