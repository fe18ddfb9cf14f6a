/**
 * The Java side of the Python package, for CPython and GraalPy. Start with {@link
 * dev.mom.python.Bridge}, which answers Python's requests. {@code Tags} describes the messages, and
 * {@code Operations} carries them out.
 */
package dev.mom.python;
