/** Mom's side of the benchmarks, which the Python driver starts. Begin with {@link Worker}. */
package dev.mom.bench;
