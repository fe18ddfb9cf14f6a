/**
 * The built-ins that measure a tuning, such as {@code analyze}, {@code simulate} and {@code
 * certify}, and the fields of their results. Start with {@link AnalysisBuiltins}.
 */
package dev.mom.engine.library.measure;
