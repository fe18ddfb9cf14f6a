/**
 * Pieces of error messages: {@code Wording} writes lists, counts and numbers, and {@code
 * Suggestions} guesses what a misspelled name should be.
 */
package dev.mom.engine.message;
