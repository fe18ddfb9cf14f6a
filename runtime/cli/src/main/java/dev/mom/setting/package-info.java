/**
 * The option {@code --set name=value}, which both the command and sweeps read. Start with {@code
 * ParamSetting}.
 */
package dev.mom.setting;
