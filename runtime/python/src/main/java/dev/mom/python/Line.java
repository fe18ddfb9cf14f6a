package dev.mom.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory that CPython shares, for one request at a time: the message, and at the end its length. A
 * call through JPype is cheapest with no argument and no result.
 */
public final class Line {
  private static final byte[] NOTHING = {};

  private final Bridge bridge;
  private final ByteBuffer length;
  private final ByteBuffer message;
  private byte[] longReply = NOTHING;

  public Line(Bridge bridge, ByteBuffer memory) {
    this.bridge = bridge;
    int room = memory.capacity() - Integer.BYTES;
    length = memory.slice(room, Integer.BYTES).order(ByteOrder.nativeOrder());
    message = memory.slice(0, room);
    message.order(ByteOrder.nativeOrder());
  }

  /** Replaces the request with its reply. The length is 0 if that has to be taken instead. */
  public void send() {
    ByteBuffer reply = bridge.answer(message.clear().limit(length.getInt(0)), message);
    if (reply.isDirect()) {
      length.putInt(0, reply.position());
    } else {
      length.putInt(0, 0);
      longReply = Bridge.written(reply);
    }
  }

  public byte[] takeLongReply() {
    byte[] reply = longReply;
    longReply = NOTHING;
    return reply;
  }
}
