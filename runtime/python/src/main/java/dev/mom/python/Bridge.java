package dev.mom.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mom.HostFunction;
import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The engine as the Python package calls it. Wrapping a Java object costs Python a microsecond or
 * more, so the two sides exchange messages of bytes instead, in the format that {@link Tags}
 * describes. Values that stay in the engine are referred to by their keys in {@link Handles}.
 */
public final class Bridge {
  /** What Python does for the engine. */
  public interface Python {
    void write(String line);

    /** Python's working directory. Java's own does not follow {@code os.chdir}. */
    String folder();

    /** Does nothing, but lets Python run its signal handlers, which may raise. */
    void checkSignals();

    /** Called on a thread's first request, so that Python detaches the thread when it ends. */
    void threadAttached();
  }

  /** A Python function. */
  public interface Callback {
    /** Fetches the arguments of this thread's pending call, and sends back the result. */
    void call();

    /** Whether Python's {@code ==} holds between the two functions. */
    boolean isSame(Callback other);
  }

  /** A Python function as the engine calls and compares it. */
  private final class PythonFunction implements HostFunction {
    final Callback code;

    PythonFunction(Callback code) {
      this.code = code;
    }

    @Override
    public @Nullable Object call(List<Value> arguments) {
      return threads.get().call(code, arguments);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof PythonFunction that && code.isSame(that.code);
    }

    /** Not every callable has a hash. */
    @Override
    public int hashCode() {
      return 0;
    }
  }

  private final Python python;
  private final boolean json;
  private final Handles handles = new Handles();
  private final ThreadLocal<PythonThread> threads = ThreadLocal.withInitial(PythonThread::new);
  private volatile Mom mom;

  public Bridge(Python python, boolean json) {
    this.python = python;
    this.json = json;
    this.mom = builder().build();
  }

  private Mom.Builder builder() {
    return Mom.builder()
        .trusted()
        .files((path, writing) -> path.isAbsolute() ? path : Path.of(python.folder()).resolve(path))
        .onPrint(value -> python.write(json ? value.toJson() : value.toString()))
        .cancelWhen(this::pollSignals);
  }

  /** Never asks to cancel: on Ctrl-C, Python's exception stops the work instead. */
  private boolean pollSignals() {
    if (threads.get().isSignalCheckDue()) {
      python.checkSignals();
    }
    return false;
  }

  /** Sets the limits of all later work. With 0 threads, there is one for each processor. */
  public void configure(int threadCount, double seconds, double bytes) {
    Mom.Builder builder = builder().timeLimit(Duration.ofNanos((long) Math.ceil(seconds * 1e9)));
    if (threadCount > 0) {
      builder.threads(threadCount);
    }
    mom = builder.memoryLimit((long) Math.ceil(bytes)).build();
  }

  /**
   * Writes the reply to a request. An exception from a Python callback is rethrown unchanged.
   *
   * @param memory where the reply goes if it fits, which may be where the request is
   */
  ByteBuffer answer(ByteBuffer request, ByteBuffer memory) {
    PythonThread thread = threads.get();
    if (thread.beginRequest()) {
      python.threadAttached();
    }
    ReplyWriter reply = new ReplyWriter(memory, handles);
    try {
      reply.write(Operations.perform(new RequestReader(request, handles, mom), thread));
    } catch (Operations.MissingField missing) {
      reply.fail(Operations.described("ABSENT", missing.failure));
    } catch (PythonThread.Interruption interruption) {
      throw interruption.raised;
    } catch (MomException failure) {
      boolean isError = failure.reason() == MomException.Reason.ERROR;
      if (isError && failure.getCause() instanceof RuntimeException pythons) {
        throw pythons;
      }
      reply.fail(Operations.described(failure.reason().name(), failure));
    }
    return reply.bytes();
  }

  /** The reply to a request that does not go through a {@link Channel}. */
  public byte[] exchange(ByteBuffer request) {
    ByteOrder order = ByteOrder.nativeOrder();
    return written(
        answer(request.order(order), ByteBuffer.allocate(Tags.TOKEN_BYTES).order(order)));
  }

  /** As {@link #exchange}, with one character for each byte, as GraalPy copies arrays slowly. */
  public String exchangeAsText(byte[] request) {
    return new String(exchange(ByteBuffer.wrap(request)), ISO_8859_1);
  }

  static byte[] written(ByteBuffer reply) {
    byte[] bytes = new byte[reply.position()];
    reply.get(0, bytes);
    return bytes;
  }

  /** A handle on a function that calls Python's. */
  public long function(String name, Callback code) {
    return handles.add(mom.function(name, new PythonFunction(code)));
  }

  /** A handle on Python's function as one of a stored value's. */
  public long storedFunction(Callback code) {
    return handles.add(new PythonFunction(code));
  }

  /** The Python function behind one of a stored value's. */
  public Callback callback(long handle) {
    return ((PythonFunction) handles.get(handle)).code;
  }

  /** One of a stored value's blocks. */
  public byte[] block(long handle) {
    ByteBuffer block = (ByteBuffer) handles.get(handle);
    return written(block.duplicate().position(block.limit()));
  }

  /** As {@link #block}, with one character for each byte. */
  public String blockAsText(long handle) {
    return new String(block(handle), ISO_8859_1);
  }

  /** A handle on the entries of a long vector, or on a block of a stored value. */
  public long lend(ByteBuffer memory) {
    return handles.add(memory);
  }

  /** Copies a long vector into CPython's memory. */
  public void copyOut(long handle, ByteBuffer memory) {
    RequestReader.doubles(memory).put((DoubleBuffer) handles.get(handle));
  }

  /** A long vector, for GraalPy. */
  public double[] entries(long handle) {
    DoubleBuffer view = (DoubleBuffer) handles.get(handle);
    double[] entries = new double[view.remaining()];
    view.get(entries);
    return entries;
  }

  /**
   * Returns a handle's object and keeps only a weak reference. GraalPy runs no finalizers to
   * release handles, so it holds the object itself.
   */
  public Object transferOwnership(long handle) {
    return handles.weaken(handle);
  }
}
