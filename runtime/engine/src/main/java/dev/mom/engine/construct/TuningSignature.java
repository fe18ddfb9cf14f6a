package dev.mom.engine.construct;

import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Parameter;
import dev.mom.engine.value.Parameter.Mode;
import dev.mom.engine.value.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A declared tuning's parameters. mu, L and kappa come from a problem, and the others, called
 * further parameters here, come from the caller.
 */
public final class TuningSignature {
  final Signature declared;
  final List<String> names;

  /**
   * How it is called: positional arguments, then by name each further parameter, mu, L and kappa.
   */
  public final Signature accepted;

  /** Where each further parameter stands in the declaration. */
  final int[] further;

  /** For each declared parameter, its position in {@link CurvatureArguments#NAMES}, or -1. */
  final int[] roles;

  final boolean needsMu;
  final boolean needsL;

  public TuningSignature(Signature declared) {
    this.declared = declared;
    this.names = declared.names();
    List<Parameter> parameters = new ArrayList<>();
    parameters.add(new Parameter("...", Kind.ANY, Mode.REST, "", ""));
    roles = new int[declared.size()];
    int[] positions = new int[roles.length];
    for (int at = 0; at < roles.length; at++) {
      roles[at] = CurvatureArguments.NAMES.indexOf(names.get(at));
      if (roles[at] < 0) {
        positions[parameters.size() - 1] = at;
        parameters.add(new Parameter(names.get(at), Kind.ANY, Mode.OPTIONAL, "", ""));
      }
    }
    further = Arrays.copyOf(positions, parameters.size() - 1);
    for (String name : CurvatureArguments.NAMES) {
      parameters.add(new Parameter(name, Kind.NUMBER, Mode.OPTIONAL, "", ""));
    }
    accepted = new Signature(declared.name(), parameters);
    needsMu = names.contains("mu") || names.contains("kappa");
    needsL = names.contains("L") || names.contains("kappa");
  }

  boolean isRequired(int parameter) {
    return declared.parameters().get(parameter).mode() == Mode.REQUIRED;
  }
}
