/** Reads this module's own files, for charts, reports and the playground. */
package dev.mom.report.text;
