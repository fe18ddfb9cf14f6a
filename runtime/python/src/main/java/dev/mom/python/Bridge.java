package dev.mom.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mom.Mom;
import dev.mom.MomException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The engine as the Python package calls it. A Java object costs Python a microsecond or more to
 * wrap or look into, so the two exchange messages in the form of {@link Tags}, and Python knows
 * what stays here by number.
 */
public final class Bridge {
  /** What Python does for the engine. */
  public interface Python {
    void write(String line);

    /** The working directory, which Java takes to be fixed. */
    String folder();

    /** Does nothing, but lets Python run its signal handlers, which may raise. */
    void pulse();

    /** Says that this thread has made its first request. */
    void arrived();
  }

  /** A Python function. */
  public interface Callback {
    /** Answers this thread's question. */
    void call();
  }

  private final Python python;
  private final boolean json;
  private final Handles handles = new Handles();
  private final ThreadLocal<Caller> callers = ThreadLocal.withInitial(Caller::new);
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
    if (callers.get().isSignalCheckDue()) {
      python.pulse();
    }
    return false;
  }

  /** Sets the limits of all later work. With 0 threads, there is one for each processor. */
  public void configure(int threads, double seconds, double bytes) {
    Mom.Builder builder = builder().timeLimit(Duration.ofNanos((long) Math.ceil(seconds * 1e9)));
    if (threads > 0) {
      builder.threads(threads);
    }
    mom = builder.memoryLimit((long) Math.ceil(bytes)).build();
  }

  /**
   * Writes the reply to a request. Python's own exception comes out as it went in.
   *
   * @param memory where the reply goes if it fits, which may be where the request is
   */
  ByteBuffer answer(ByteBuffer request, ByteBuffer memory) {
    Caller caller = callers.get();
    if (caller.begin()) {
      python.arrived();
    }
    Reply reply = new Reply(memory, handles);
    try {
      reply.write(Operations.perform(new Request(request, handles, mom), caller));
    } catch (Operations.Absent absent) {
      reply.fail(Operations.described("ABSENT", absent.failure));
    } catch (MomException failure) {
      boolean isError = failure.reason() == MomException.Reason.ERROR;
      if (isError && failure.getCause() instanceof RuntimeException pythons) {
        throw pythons;
      }
      reply.fail(Operations.described(failure.reason().name(), failure));
    }
    return reply.bytes();
  }

  /** The reply to a request that does not go through a {@link Line}. */
  public byte[] exchange(ByteBuffer request) {
    ByteOrder order = ByteOrder.nativeOrder();
    return written(
        answer(request.order(order), ByteBuffer.allocate(Tags.TOKEN_BYTES).order(order)));
  }

  /** The same with a character for each byte, as GraalPy takes an array's items one by one. */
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
    return handles.add(mom.function(name, arguments -> callers.get().ask(code, arguments)));
  }

  /** A handle on the entries of a long vector. */
  public long lend(ByteBuffer memory) {
    return handles.add(memory);
  }

  /** Copies a long vector into CPython's memory. */
  public void copyOut(long handle, ByteBuffer memory) {
    Request.doubles(memory).put((DoubleBuffer) handles.get(handle));
  }

  /** A long vector, for GraalPy. */
  public double[] entries(long handle) {
    DoubleBuffer view = (DoubleBuffer) handles.get(handle);
    double[] entries = new double[view.remaining()];
    view.get(entries);
    return entries;
  }

  /** What a handle stands for, which GraalPy then keeps itself, as it has no finalizers. */
  public Object handOver(long handle) {
    return handles.weaken(handle);
  }
}
