package dev.mom.tools;

import dev.mom.Declaration;
import dev.mom.Internals;
import dev.mom.Value;
import java.util.List;

/**
 * All that the manual says about one name.
 *
 * @param declaration its category may also be "constant", "field", "parameter", "name", or the word
 *     that starts a script's binding
 * @param result the type of what a function gives, such as "analysis" or "tuning", or empty
 * @param fields the fields and functions of that type
 */
public record Topic(Declaration declaration, String result, List<Declaration> fields) {
  /** What the manual says about a value of this name. */
  public static Topic of(String name, Value value) {
    return Topics.ofValue(name, Internals.content(value));
  }

  public String name() {
    return declaration.name();
  }
}
