/**
 * What charts, reports and the playground share: {@code Markup} escapes text for HTML and SVG, and
 * {@code Resources} reads this module's files.
 */
package dev.mom.report.text;
