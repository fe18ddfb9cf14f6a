package dev.mom;

import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.interpreter.RunState;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Signature;
import dev.mom.syntax.parser.Parser;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives {@code dev.mom.tools} access to an engine's internals. It is not part of the API. */
public final class Internals {
  private Internals() {}

  /** Does some work with a fresh compiler, under fresh limits. */
  public static <T> T enter(Mom mom, BiFunction<Compiler, RunState, T> work) {
    return enter(mom, mom.printer, work);
  }

  /** The same, with its own receiver of printed values. */
  public static <T> T enter(
      Mom mom, Consumer<Value> printer, BiFunction<Compiler, RunState, T> work) {
    mom.requireOpen();
    Host host = new Host(mom);
    host.printer = printer;
    return host.enter(run -> work.apply(new Compiler(mom.parser, mom.bindings, run), run));
  }

  public static Value value(Mom mom, Function<RunState, Object> content) {
    return new Host(mom).value(content);
  }

  public static Object content(Value value) {
    return value.content;
  }

  public static Parser parser(Mom mom) {
    return mom.parser;
  }

  public static Diagnostic diagnostic(Fault fault) {
    return MomException.diagnostic(fault);
  }

  public static Declaration declaration(FunctionValue function) {
    return Declaration.of(function);
  }

  public static Declaration declaration(String category, Signature signature, String doc) {
    return Declaration.of(signature.name(), category, signature, doc, List.of());
  }
}
