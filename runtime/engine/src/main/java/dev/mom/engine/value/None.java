package dev.mom.engine.value;

/** The absent value. */
public enum None {
  NONE
}
