package dev.mom.report.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the server sends back. */
final class HttpReply {
  static final HttpReply NOT_FOUND = text(404, "there is no such page");

  final int status;
  final String type;
  final byte[] body;

  HttpReply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  static HttpReply json(String json) {
    return new HttpReply(200, "application/json", json.getBytes(UTF_8));
  }

  static HttpReply text(int status, String message) {
    return new HttpReply(status, "text/plain; charset=utf-8", (message + "\n").getBytes(UTF_8));
  }
}
