package dev.mom.engine.compiler;

import dev.mom.engine.fault.Fault;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.Expr;
import dev.mom.syntax.Source;
import dev.mom.syntax.Span;
import dev.mom.syntax.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the resolver has found out about a script, for editors, which do not run it. */
public final class ScriptIndex {
  /**
   * What a name stands for.
   *
   * @param place where a script declares it
   * @param value its value, if that is known without a run
   */
  public record Referent(String name, @Nullable Span place, @Nullable Object value) {}

  public final List<Fault> faults = new ArrayList<>();

  /** What the name at each place stands for, both where it is declared and where it is used. */
  public final Map<Span, Referent> names = new HashMap<>();

  /** Each declaration, by the place of the name that it declares. */
  public final Map<Span, Stmt> declarations = new HashMap<>();

  /** Every call and every field that is read. */
  public final List<Expr> links = new ArrayList<>();

  /** For each imported file's name, the {@code import} in this script that led to it. */
  public final Map<String, Span> imports = new HashMap<>();

  /** The names in scope at the watched offset, innermost first, if a name can be read there. */
  public final List<Referent> visible = new ArrayList<>();

  private final Source source;
  private final int watched;

  /**
   * Prepares to index a script.
   *
   * @param watched an offset in it, or -1
   */
  public ScriptIndex(Source source, int watched) {
    this.source = source;
    this.watched = watched;
  }

  public Source source() {
    return source;
  }

  /** Whether a span holds the watched offset. */
  public boolean watches(Span span) {
    return span.source().equals(source) && span.start() <= watched && watched < span.end();
  }

  /** The parameters as they are declared. */
  public static Signature declared(Stmt.Definition definition) {
    return DefinitionCompiler.signature(definition.name().text(), definition.parameters());
  }

  /** The arguments that a call may give, or null for what cannot be called. */
  public static @Nullable Signature accepted(Stmt.Definition definition) {
    return DefinitionCompiler.callSignature(definition);
  }

  void imported(Source file, Span path) {
    imports.put(file.name(), imports.getOrDefault(path.source().name(), path));
  }
}
