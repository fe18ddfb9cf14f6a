package dev.mom;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A value as bytes, which {@link Mom#restore} opens in any process, in this release and every later
 * one. They hold code that runs on opening, so trust them no more than a script.
 *
 * @param blocks the bytes, in pieces so that there may be more than an array holds. They may be
 *     joined, but not cut elsewhere.
 * @param functions the host's functions in the value, which the host must store by its own means
 */
public record StoredValue(List<ByteBuffer> blocks, List<HostFunction> functions) {}
