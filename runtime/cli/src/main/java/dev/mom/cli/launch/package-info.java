/**
 * The part of the launchers, bin/mom and mom.cmd, that is written once for every system. Start with
 * {@link dev.mom.cli.launch.Launcher}, which sets up GraalVM or Spark for a command that needs one.
 * {@link dev.mom.cli.launch.ClassArchive} keeps start-up fast.
 */
package dev.mom.cli.launch;
