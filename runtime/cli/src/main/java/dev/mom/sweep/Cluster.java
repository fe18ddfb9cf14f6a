package dev.mom.sweep;

/** A service that an optional module provides: workers on other machines. */
public interface Cluster {
  /** The workers of a master. It is not contacted until there is work. */
  SweepWorkers at(String master);
}
