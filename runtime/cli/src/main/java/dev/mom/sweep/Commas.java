package dev.mom.sweep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Splits text at the commas that are outside all brackets and strings. */
final class Commas {
  private Commas() {}

  static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    Deque<Character> open = new ArrayDeque<>();
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inString = !open.isEmpty() && open.peek() == '"';
      if (inString && c == '\\') {
        at++;
      } else if ((inString ? "\"" : ")]}").indexOf(c) >= 0) {
        open.poll();
      } else if ((inString ? "{" : "([{\"").indexOf(c) >= 0) {
        open.push(c);
      } else if (c == ',' && open.isEmpty()) {
        parts.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }
}
