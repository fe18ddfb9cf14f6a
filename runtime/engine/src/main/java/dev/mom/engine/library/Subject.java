package dev.mom.engine.library;

/** The chapters of the library's manual, in their order. */
public enum Subject {
  METHODS("Methods"),
  TUNINGS("Tunings"),
  SCHEDULES("Schedules"),
  FRAMEWORKS("Frameworks"),
  PROBLEMS("Problems"),
  DATA("Data"),
  NOISE("Noise"),
  RUNNING("Running and analysing"),
  DESIGN("Designing and certifying"),
  OUTPUT("Output"),
  NUMBERS("Numbers"),
  LISTS("Lists and vectors"),
  MATRICES("Matrices"),
  STATISTICS("Statistics"),
  TEXT("Text"),
  BLOCKS("In method and noise blocks");

  public final String title;

  Subject(String title) {
    this.title = title;
  }
}
