package dev.mom.syntax;

import java.util.List;

/**
 * A parsed source. If it has errors it must not run, and its statements are only the sound ones.
 */
public record Program(Source source, List<Stmt> statements, List<SyntaxError> errors) {}
