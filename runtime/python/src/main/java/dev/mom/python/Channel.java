package dev.mom.python;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory that is shared with CPython, and carries one request at a time. It holds the message, and
 * its last four bytes hold the message's length. This lets {@link #send} have no arguments and no
 * result, which is the cheapest call that JPype can make.
 */
public final class Channel {
  private static final byte[] NOTHING = {};

  private final Bridge bridge;
  private final ByteBuffer length;
  private final ByteBuffer message;
  private byte[] longReply = NOTHING;

  public Channel(Bridge bridge, ByteBuffer memory) {
    this.bridge = bridge;
    int room = memory.capacity() - Integer.BYTES;
    length = memory.slice(room, Integer.BYTES).order(ByteOrder.nativeOrder());
    message = memory.slice(0, room);
    message.order(ByteOrder.nativeOrder());
  }

  /**
   * Replaces the request with its reply. If the reply does not fit, sets the length to 0 and keeps
   * it for {@link #takeLongReply}.
   */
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
