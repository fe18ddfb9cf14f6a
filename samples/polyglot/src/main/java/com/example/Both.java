package com.example;

import org.graalvm.polyglot.Context;

/** Evaluates Mom and JavaScript, and lets JavaScript use Mom's library. */
public final class Both {
  private Both() {}

  public static void main(String[] arguments) {
    try (Context context =
        Context.newBuilder("mom", "js").option("engine.WarnInterpreterOnly", "false").build()) {
      System.out.println(context.eval("mom", "1 + 1").asInt());
      System.out.println(context.eval("js", "1 + 1").asInt());

      context.getBindings("js").putMember("mom", context.getBindings("mom"));
      System.out.println(context.eval("js", "mom.nesterov({mu: 1, L: 9}).beta").asDouble());
    }
  }
}
