/**
 * Values as bytes that another process, or a later release, can open. Start at {@link
 * dev.mom.engine.storage.Format}. A value that is not plain data is stored as its {@link
 * dev.mom.engine.value.Recipe}, so nothing here depends on the layout of a Java class.
 */
package dev.mom.engine.storage;
