package dev.mom.engine.value;

import dev.mom.engine.message.Suggestions;
import dev.mom.engine.message.Wording;
import dev.mom.engine.value.Parameter.Mode;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's name and parameters, and the rule that matches arguments to them. */
public final class Signature {
  private final String name;
  private final List<Parameter> parameters;
  private final List<String> names = new ArrayList<>();
  private final int rest;

  public Signature(String name, List<Parameter> parameters) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
    int restAt = -1;
    for (Parameter parameter : parameters) {
      restAt = parameter.mode() == Mode.REST ? names.size() : restAt;
      names.add(parameter.name());
    }
    this.rest = restAt;
  }

  public String name() {
    return name;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  /** The parameters' names, in a list that must not be changed. */
  public List<String> names() {
    return names;
  }

  public int size() {
    return names.size();
  }

  /** The parameter's position, or -1. */
  public int indexOf(String parameter) {
    return names.indexOf(parameter);
  }

  /** Arguments that do not fit a signature. */
  public static final class Mismatch extends Refusal {
    private static final long serialVersionUID = 1;
    private final int position;

    Mismatch(int position, String message, String... hints) {
      super(message, hints);
      this.position = position;
    }

    /** The argument at fault, counted in the call's order, or -1 if one is missing. */
    public int position() {
      return position;
    }
  }

  /**
   * The parameter that each argument fills.
   *
   * @param labels each argument's name, or null for one that goes by position
   */
  public int[] match(@Nullable String[] labels) {
    int[] targets = new int[labels.length];
    boolean[] filled = new boolean[names.size()];
    int next = 0;
    for (int i = 0; i < labels.length; i++) {
      String label = labels[i];
      int target = label != null ? indexOf(label) : next == rest ? rest : next++;
      if (label != null && (target < 0 || target == rest)) {
        throw noSuchParameter(i, label);
      }
      if (target >= filled.length) {
        String most = Wording.count(filled.length, "argument");
        throw new Mismatch(i, name + " takes " + most + ", but got " + labels.length, hint(""));
      }
      if (filled[target] && target != rest) {
        throw new Mismatch(i, name + " got `" + names.get(target) + "` twice");
      }
      filled[target] = true;
      targets[i] = target;
    }
    for (int i = 0; i < filled.length; i++) {
      if (!filled[i] && parameters.get(i).mode() == Mode.REQUIRED) {
        throw new Mismatch(-1, name + " needs the argument `" + names.get(i) + "`", hint(""));
      }
    }
    return targets;
  }

  public Mismatch noSuchParameter(int position, String label) {
    return new Mismatch(position, name + " has no parameter `" + label + "`", hint(label));
  }

  /** Puts a call's values in the parameters' order, with null for those that were left out. */
  public @Nullable Object[] arrange(int[] targets, Object[] values) {
    @Nullable Object[] arranged = new Object[names.size()];
    int extra = 0;
    for (int i = 0; i < targets.length; i++) {
      if (targets[i] == rest) {
        extra++;
      } else {
        arranged[targets[i]] = values[i];
      }
    }
    if (rest >= 0) {
      // Positional arguments come before named ones, so the further ones start at `rest`.
      arranged[rest] = extra == 0 ? new Object[0] : Arrays.copyOfRange(values, rest, rest + extra);
    }
    return arranged;
  }

  public boolean hasRest() {
    return rest >= 0;
  }

  private String[] hint(String label) {
    List<String> named = new ArrayList<>(names);
    if (rest >= 0) {
      named.remove(rest);
    }
    if (named.isEmpty()) {
      return new String[0];
    }
    String all =
        (named.size() == 1 ? "its parameter is " : "its parameters are ") + Wording.and(named);
    return Suggestions.hints(label, named, all);
  }

  /** The head of the function, as in {@code gmm(alpha, beta = 0, nu = 0)}. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    for (Parameter parameter : parameters) {
      String text = parameter.defaultText();
      parts.add(
          parameter.name()
              + switch (parameter.mode()) {
                case REQUIRED -> "";
                case OPTIONAL -> " = " + (text.isEmpty() ? "none" : text);
                case REST -> "...";
              });
    }
    return name + "(" + String.join(", ", parts) + ")";
  }
}
