/**
 * What a method is once its block has been traced. Start with {@link Method}, whose equations are a
 * {@link Rule}. A {@link Tuning} fills in its parameters.
 */
package dev.mom.method;
