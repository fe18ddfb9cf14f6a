package dev.mom.codegen;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands out distinct, harmless Python names. The templates' own start with an underscore. */
final class PythonNames {
  private static final String KEYWORDS =
      "False None True and as assert async await break class continue def del elif else except"
          + " finally for from global if import in is lambda nonlocal not or pass raise return try"
          + " while with yield";

  /** What generated code refers to, and the letters that linters take for digits. */
  private static final String IN_USE =
      "Any Callable NamedTuple State Tensor ValueError a b batch c count defaults float g group"
          + " index init int iterate jax jnp k len loss np optax params prox self state step super"
          + " torch tuple update updates value_fn w zip exact_fn extra_args l I O";

  /** Longer names would push lines past their width. */
  private static final int LONGEST = 24;

  private final Set<String> taken;

  PythonNames() {
    taken = new HashSet<>(List.of((KEYWORDS + " " + IN_USE).split(" ")));
  }

  /** Names for one function, which leaves these as they are. */
  PythonNames(PythonNames outer) {
    taken = new HashSet<>(outer.taken);
  }

  /** A new name that is as close to the wanted one as can be. */
  String like(String wanted) {
    String plain =
        Normalizer.normalize(wanted, Normalizer.Form.NFKD)
            .replaceAll("[^A-Za-z0-9_]", "")
            .replaceFirst("^[0-9_]+", "");
    String name = plain.isEmpty() ? "value" : plain.substring(0, Math.min(plain.length(), LONGEST));
    return taken.add(name) ? name : numbered(name + "_", 2);
  }

  /** The first free name of stem1, stem2 and so on. */
  String numbered(String stem) {
    return numbered(stem, 1);
  }

  private String numbered(String stem, int from) {
    int number = from;
    while (!taken.add(stem + number)) {
      number++;
    }
    return stem + number;
  }
}
