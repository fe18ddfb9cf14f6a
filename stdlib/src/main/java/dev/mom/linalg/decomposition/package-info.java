/**
 * Eigenvalues, factorizations and linear systems, in loops that poll the budget. Start with {@link
 * SemidefiniteOperator}. Its two kinds, {@link SymmetricMatrix} and {@link GramMatrix}, choose
 * among the algorithms here by size and conditioning.
 */
package dev.mom.linalg.decomposition;
