/** Chooses the tuning that {@code recommend} gives. Start with {@link Adviser}. */
package dev.mom.design.advice;
