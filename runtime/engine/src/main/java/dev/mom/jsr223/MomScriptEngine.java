package dev.mom.jsr223;

import dev.mom.Diagnostic;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.jspecify.annotations.Nullable;

/**
 * Mom for {@code javax.script}. Bindings are a script's names and set its params, and what its top
 * level defines is bound afterwards. Results are as {@link Value#toJava} gives them.
 */
public final class MomScriptEngine extends AbstractScriptEngine implements Compilable, Invocable {
  private final ScriptEngineFactory factory;
  private final Mom mom;

  /** An engine with the limits, files and names that {@code mom} was built with. */
  public MomScriptEngine(Mom mom) {
    this(new MomScriptEngineFactory(), mom);
  }

  MomScriptEngine(ScriptEngineFactory factory, Mom mom) {
    this.factory = factory;
    this.mom = mom;
  }

  @Override
  public ScriptEngineFactory getFactory() {
    return factory;
  }

  @Override
  public Bindings createBindings() {
    return new SimpleBindings();
  }

  @Override
  public @Nullable Object eval(Reader code, ScriptContext scopes) throws ScriptException {
    return eval(text(code), scopes);
  }

  @Override
  public @Nullable Object eval(String code, ScriptContext scopes) throws ScriptException {
    Bindings own = scopes.getBindings(ScriptContext.ENGINE_SCOPE);
    Map<String, Object> names =
        new HashMap<>(
            Objects.requireNonNullElse(scopes.getBindings(ScriptContext.GLOBAL_SCOPE), Map.of()));
    names.putAll(own);
    return checked(
        () ->
            mom.compile(code, fileName(scopes), names)
                .execution()
                .onPrint(value -> print(value, scopes.getWriter()))
                .onDefinition((name, value) -> own.put(name, value.toJava()))
                .run(Map.of()));
  }

  @Override
  public CompiledScript compile(Reader code) throws ScriptException {
    return compile(text(code));
  }

  /** Checks the syntax alone, as the names are not known until each run brings its bindings. */
  @Override
  public CompiledScript compile(String code) throws ScriptException {
    try {
      mom.checkSyntax(code, fileName(context));
    } catch (MomException cause) {
      throw translated(cause);
    }
    return new CompiledScript() {
      @Override
      public @Nullable Object eval(ScriptContext scopes) throws ScriptException {
        return MomScriptEngine.this.eval(code, scopes);
      }

      @Override
      public ScriptEngine getEngine() {
        return MomScriptEngine.this;
      }
    };
  }

  @Override
  public @Nullable Object invokeFunction(String name, Object... arguments)
      throws ScriptException, NoSuchMethodException {
    return invoke(name, function(name), arguments);
  }

  @Override
  public @Nullable Object invokeMethod(Object owner, String name, Object... arguments)
      throws ScriptException, NoSuchMethodException {
    return invoke(name, member(owner, name), arguments);
  }

  @Override
  public <T> @Nullable T getInterface(Class<T> type) {
    return implement(type, this::function);
  }

  @Override
  public <T> @Nullable T getInterface(Object owner, Class<T> type) {
    return implement(type, name -> member(owner, name));
  }

  private @Nullable Value function(String name) {
    Object bound = context.getAttribute(name);
    return asFunction(bound == null && mom.names().contains(name) ? mom.get(name) : bound);
  }

  private static @Nullable Value member(Object owner, String name) {
    if (owner instanceof Value value) {
      return value.fields().contains(name) ? asFunction(value.get(name)) : null;
    } else if (owner instanceof Map<?, ?> record) {
      return asFunction(record.get(name));
    }
    throw new IllegalArgumentException(owner + " is not a script's result");
  }

  private static @Nullable Value asFunction(@Nullable Object object) {
    return object instanceof Value value && value.type() == Value.Type.FUNCTION ? value : null;
  }

  private static @Nullable Object invoke(String name, @Nullable Value function, Object[] arguments)
      throws ScriptException, NoSuchMethodException {
    if (function == null) {
      throw new NoSuchMethodException(name);
    }
    return checked(() -> function.call(arguments));
  }

  private static <T> @Nullable T implement(
      Class<T> type, Function<String, @Nullable Value> functions) {
    Map<String, Value> found = new HashMap<>();
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals")) {
        Value function = functions.apply(method.getName());
        if (function == null) {
          return null;
        }
        found.put(method.getName(), function);
      }
    }
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          Object[] given = arguments == null ? new Object[0] : arguments;
          Value function = found.get(method.getName());
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, given);
          }
          return function == null
              ? objectMethod(proxy, method.getName(), given)
              : ReturnValues.convert(function.call(given), method.getGenericReturnType());
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @SuppressWarnings("ReferenceEquality")
  private static Object objectMethod(Object proxy, String name, Object[] arguments) {
    return switch (name) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      default -> "a script's " + Arrays.toString(proxy.getClass().getInterfaces());
    };
  }

  private static @Nullable Object checked(Supplier<Value> work) throws ScriptException {
    try {
      return work.get().toJava();
    } catch (MomException cause) {
      throw translated(cause);
    }
  }

  private static ScriptException translated(MomException cause) {
    Diagnostic first = cause.diagnostics().get(0);
    ScriptException failure =
        first
            .place()
            .map(at -> new ScriptException(first.message(), at.source(), at.line(), at.column()))
            .orElseGet(() -> new ScriptException(first.message()));
    failure.initCause(cause);
    return failure;
  }

  private static String fileName(ScriptContext scopes) {
    return Objects.toString(scopes.getAttribute(FILENAME), "<script>");
  }

  private static void print(Value value, @Nullable Writer out) {
    try {
      if (out != null) {
        out.write(value + "\n");
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(Reader code) throws ScriptException {
    StringWriter text = new StringWriter();
    try {
      code.transferTo(text);
    } catch (IOException e) {
      throw new ScriptException(e);
    }
    return text.toString();
  }
}
