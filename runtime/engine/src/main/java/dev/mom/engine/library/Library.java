package dev.mom.engine.library;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.library.core.BooleanBuiltins;
import dev.mom.engine.library.core.ListBuiltins;
import dev.mom.engine.library.core.MathBuiltins;
import dev.mom.engine.library.core.MatrixBuiltins;
import dev.mom.engine.library.core.MethodBuiltins;
import dev.mom.engine.library.core.ReductionBuiltins;
import dev.mom.engine.library.core.StatisticsBuiltins;
import dev.mom.engine.library.core.TextBuiltins;
import dev.mom.engine.library.core.VectorBuiltins;
import dev.mom.engine.library.data.DatasetBuiltins;
import dev.mom.engine.library.data.FileBuiltins;
import dev.mom.engine.library.data.OutputBuiltins;
import dev.mom.engine.library.design.BatchBuiltins;
import dev.mom.engine.library.design.DesignBuiltins;
import dev.mom.engine.library.export.ExportBuiltins;
import dev.mom.engine.library.guarantee.BestSteps;
import dev.mom.engine.library.guarantee.GuaranteeBuiltins;
import dev.mom.engine.library.measure.AnalysisBuiltins;
import dev.mom.engine.library.measure.CertificateBuiltins;
import dev.mom.engine.library.measure.SimulationBuiltins;
import dev.mom.engine.library.plot.FigureBuiltins;
import dev.mom.engine.library.problem.HostObjective;
import dev.mom.engine.library.problem.NetworkBuiltins;
import dev.mom.engine.library.problem.NoiseBuiltins;
import dev.mom.engine.library.problem.ObjectiveBuiltins;
import dev.mom.engine.library.problem.OperatorBuiltins;
import dev.mom.engine.library.problem.PenaltyBuiltins;
import dev.mom.engine.library.problem.QuadraticBuiltins;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registry of built-ins. Groups load in order, and only until a name is found. */
public final class Library {
  /** A file of declarations in Mom. */
  public record Source(String file, Subject subject) {}

  private record Group(Subject subject, List<Builtin> builtins) {}

  /** The part of the library that is written in Mom: resources of the stdlib module. */
  public static final List<Source> SOURCES =
      List.of(
          new Source("methods.mom", Subject.METHODS),
          new Source("tunings.mom", Subject.TUNINGS),
          new Source("convex.mom", Subject.TUNINGS),
          new Source("frameworks.mom", Subject.FRAMEWORKS),
          new Source("schedules.mom", Subject.SCHEDULES),
          new Source("games.mom", Subject.METHODS),
          new Source("robust.mom", Subject.TUNINGS),
          new Source("optimal.mom", Subject.TUNINGS),
          new Source("classes.mom", Subject.PROBLEMS),
          new Source("adaptive.mom", Subject.FRAMEWORKS),
          new Source("wrappers.mom", Subject.METHODS));

  private static final Map<String, Builtin> LOADED = new LinkedHashMap<>();
  private static int nextGroup;

  private Library() {}

  /**
   * The group with this number, or null past the last. Those that most scripts need come first. A
   * list would load every class at once.
   */
  private static @Nullable Group group(int number) {
    return switch (number) {
      case 0 -> new Group(Subject.NUMBERS, MathBuiltins.ALL);
      case 1 -> new Group(Subject.LISTS, VectorBuiltins.ALL);
      case 2 -> new Group(Subject.LISTS, ReductionBuiltins.ALL);
      case 3 -> new Group(Subject.PROBLEMS, QuadraticBuiltins.ALL);
      case 4 -> new Group(Subject.RUNNING, AnalysisBuiltins.ALL);
      case 5 -> new Group(Subject.NOISE, NoiseBuiltins.ALL);
      case 6 -> new Group(Subject.RUNNING, SimulationBuiltins.ALL);
      case 7 -> new Group(Subject.DESIGN, DesignBuiltins.ALL);
      case 8 -> new Group(Subject.DESIGN, CertificateBuiltins.ALL);
      case 9 -> new Group(Subject.LISTS, ListBuiltins.ALL);
      case 10 -> new Group(Subject.STATISTICS, StatisticsBuiltins.ALL);
      case 11 -> new Group(Subject.MATRICES, MatrixBuiltins.ALL);
      case 12 -> new Group(Subject.OUTPUT, OutputBuiltins.ALL);
      case 13 -> new Group(Subject.DATA, FileBuiltins.ALL);
      case 14 -> new Group(Subject.DATA, DatasetBuiltins.ALL);
      case 15 -> new Group(Subject.PROBLEMS, ObjectiveBuiltins.ALL);
      case 16 -> new Group(Subject.PROBLEMS, HostObjective.ALL);
      case 17 -> new Group(Subject.TEXT, TextBuiltins.ALL);
      case 18 -> new Group(Subject.FRAMEWORKS, ExportBuiltins.ALL);
      case 19 -> new Group(Subject.LISTS, BooleanBuiltins.ALL);
      case 20 -> new Group(Subject.OUTPUT, FigureBuiltins.ALL);
      case 21 -> new Group(Subject.PROBLEMS, NetworkBuiltins.ALL);
      case 22 -> new Group(Subject.PROBLEMS, PenaltyBuiltins.ALL);
      case 23 -> new Group(Subject.DESIGN, GuaranteeBuiltins.ALL);
      case 24 -> new Group(Subject.DESIGN, BatchBuiltins.ALL);
      case 25 -> new Group(Subject.PROBLEMS, OperatorBuiltins.ALL);
      case 26 -> new Group(Subject.DESIGN, BestSteps.ALL);
      case 27 -> new Group(Subject.METHODS, MethodBuiltins.ALL);
      default -> null;
    };
  }

  public static synchronized @Nullable Builtin find(String name) {
    loadUntil(name);
    return LOADED.get(name);
  }

  public static synchronized List<Builtin> all() {
    loadUntil(null);
    return new ArrayList<>(LOADED.values());
  }

  public static synchronized List<Builtin> on(Subject subject) {
    List<Builtin> builtins = new ArrayList<>();
    Group group;
    for (int number = 0; (group = group(number)) != null; number++) {
      if (group.subject() == subject) {
        builtins.addAll(group.builtins());
      }
    }
    return builtins;
  }

  /** Loads groups until one has the name, or all of them for null. */
  private static void loadUntil(@Nullable String name) {
    for (Group group;
        !LOADED.containsKey(name) && (group = group(nextGroup)) != null;
        nextGroup++) {
      for (Builtin builtin : group.builtins()) {
        if (LOADED.put(builtin.name(), builtin) != null) {
          throw new IllegalStateException(builtin.name() + " is declared twice");
        }
      }
    }
  }
}
