package dev.mom.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.graalvm.options.OptionValues;
import org.jspecify.annotations.Nullable;

/** One context's engine, which keeps to that context's rules on files, threads and streams. */
final class MomContext {
  final Env env;
  final Mom mom;
  final MomScope scope = new MomScope(this);
  private final RootNode location;

  /**
   * Makes the engine.
   *
   * @param location a {@link StatementCounter}'s root, which is also where safepoints are polled
   */
  MomContext(Env env, RootNode location) {
    this.env = env;
    this.location = location;
    Mom.Builder builder = limited(env.getOptions()).onPrint(this::print);
    if (!env.isCreateThreadAllowed()) {
      builder.threads(1);
    }
    mom = builder.files(new ContextFiles(env)).cancelWhen(this::isCancelled).build();
  }

  private static Mom.Builder limited(OptionValues options) {
    Mom.Builder builder = Mom.builder();
    if (options.hasBeenSet(MomLanguage.TIME_LIMIT)) {
      builder.timeLimit(Duration.ofNanos((long) (options.get(MomLanguage.TIME_LIMIT) * 1e9)));
    }
    if (options.hasBeenSet(MomLanguage.MEMORY_LIMIT)) {
      builder.memoryLimit(options.get(MomLanguage.MEMORY_LIMIT).longValue());
    }
    if (options.hasBeenSet(MomLanguage.RECURSION_LIMIT)) {
      builder.recursionLimit(options.get(MomLanguage.RECURSION_LIMIT));
    }
    if (options.hasBeenSet(MomLanguage.THREADS)) {
      builder.threads(options.get(MomLanguage.THREADS));
    }
    return builder;
  }

  /** Counts one statement against the context's limit, and throws if that is passed. */
  void countStatement() {
    location.getCallTarget().call();
  }

  /** The safepoint throws if the context is cancelled or interrupted. */
  private boolean isCancelled() {
    TruffleContext context = env.getContext();
    if (context.isEntered()) {
      countStatement();
      TruffleSafepoint.poll(location);
    }
    return context.isCancelling() || context.isExiting();
  }

  private void print(Value value) {
    String line = env.getOptions().get(MomLanguage.JSON) ? value.toJson() : value.toString();
    try {
      env.out().write((line + "\n").getBytes(UTF_8));
      env.out().flush();
    } catch (IOException e) {
      throw new MomError("cannot write the output: " + e.getMessage());
    }
  }

  /** Does work in the engine, and gives its result as other languages see it. */
  Object export(Supplier<Value> work) {
    return MomValue.of(guarded(null, ExceptionType.RUNTIME_ERROR, work), this);
  }

  /** Does work in the engine. Another language's exception is rethrown unchanged. */
  <T> T guarded(@Nullable Source source, ExceptionType type, Supplier<T> work) {
    try {
      return work.get();
    } catch (MomException failure) {
      if (failure.getCause() instanceof AbstractTruffleException foreign) {
        throw foreign;
      }
      TruffleSafepoint.poll(location);
      throw new MomError(failure, type, source, this);
    }
  }
}
