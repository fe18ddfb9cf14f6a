/**
 * Holds a run to what its host allows: time, memory, depth of recursion and files. Start at {@link
 * dev.mom.engine.sandbox.Session}, which is the budget that every long loop polls.
 */
package dev.mom.engine.sandbox;
