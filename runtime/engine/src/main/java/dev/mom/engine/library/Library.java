package dev.mom.engine.library;

import dev.mom.engine.builtin.Builtin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registry of built-ins. Groups load in order, and only until a name is found. */
public final class Library {
  /** The part of the library that is written in Mom: resources of the stdlib module. */
  public static final List<String> SOURCES =
      List.of(
          "methods.mom",
          "tunings.mom",
          "convex.mom",
          "frameworks.mom",
          "robust.mom",
          "optimal.mom");

  private static final Map<String, Builtin> LOADED = new LinkedHashMap<>();
  private static int nextGroup;

  private Library() {}

  /** The groups, with those that most scripts need first. A number may be left unused. */
  private static List<Builtin> group(int number) {
    return switch (number) {
      case 0 -> MathBuiltins.ALL;
      case 1 -> VectorBuiltins.ALL;
      case 2 -> ReductionBuiltins.ALL;
      case 15 -> CertificateBuiltins.ALL;
      case 16 -> ListBuiltins.ALL;
      case 17 -> StatisticsBuiltins.ALL;
      case 18 -> MatrixBuiltins.ALL;
      case 19 -> OutputBuiltins.ALL;
      case 20 -> FileBuiltins.ALL;
      case 21 -> DatasetBuiltins.ALL;
      case 14 -> DesignBuiltins.ALL;
      case 12 -> NoiseBuiltins.ALL;
      case 13 -> SimulationBuiltins.ALL;
      case 27 -> HostObjective.ALL;
      case 29 -> TextBuiltins.ALL;
      case 11 -> AnalysisBuiltins.ALL;
      case 30 -> ExportBuiltins.ALL;
      case 31 -> TruthBuiltins.ALL;
      case 3 -> QuadraticBuiltins.ALL;
      case 22 -> ObjectiveBuiltins.ALL;
      default -> List.of();
    };
  }

  private static final int GROUPS = 32;

  public static synchronized @Nullable Builtin find(String name) {
    while (!LOADED.containsKey(name) && nextGroup < GROUPS) {
      loadNextGroup();
    }
    return LOADED.get(name);
  }

  public static synchronized List<Builtin> all() {
    while (nextGroup < GROUPS) {
      loadNextGroup();
    }
    return new ArrayList<>(LOADED.values());
  }

  private static void loadNextGroup() {
    for (Builtin builtin : group(nextGroup)) {
      if (LOADED.put(builtin.name(), builtin) != null) {
        throw new IllegalStateException(builtin.name() + " is declared twice");
      }
    }
    nextGroup++;
  }
}
