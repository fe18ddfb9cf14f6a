package dev.mom.polyglot;

import com.oracle.truffle.api.nodes.EncapsulatingNodeReference;
import com.oracle.truffle.api.nodes.Node;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place in another language's code that has called Mom, so that a stack trace can name it. */
final class CallSite {
  private CallSite() {}

  static @Nullable Node current() {
    return EncapsulatingNodeReference.getCurrent().get();
  }

  static Object at(Node site, Supplier<Object> work) {
    if (!site.isAdoptable()) {
      return work.get();
    }
    Node outer = EncapsulatingNodeReference.getCurrent().set(site);
    try {
      return work.get();
    } finally {
      EncapsulatingNodeReference.getCurrent().set(outer);
    }
  }
}
