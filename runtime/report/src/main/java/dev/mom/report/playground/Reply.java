package dev.mom.report.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the server sends back. */
final class Reply {
  static final Reply NOT_FOUND = text(404, "there is no such page");

  final int status;
  final String type;
  final byte[] body;

  Reply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  static Reply text(int status, String message) {
    return new Reply(status, "text/plain; charset=utf-8", (message + "\n").getBytes(UTF_8));
  }
}
