/**
 * Solves semidefinite programs in doubles, and knows nothing of methods or proofs. Start with
 * {@link dev.mom.certificate.sdp.InteriorPoint}, the one iteration. It takes a small program as
 * dense columns, and a large one as a {@link dev.mom.certificate.sdp.SparseProgram}.
 */
package dev.mom.certificate.sdp;
