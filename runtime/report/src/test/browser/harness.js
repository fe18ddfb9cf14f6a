/**
 * The browsers, and a playground for them to look at. BROWSERS picks some of "chromium firefox",
 * CHROMIUM and FIREFOX name their programs, and MOM names another launcher.
 */

/** @import {Page} from "puppeteer-core" */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const LAUNCHER = process.env.MOM ?? fileURLToPath(new URL("../../../../../mom", import.meta.url));
export const BROWSERS = (process.env.BROWSERS ?? "chromium firefox").split(" ");

export const LAPTOP = { width: 1366, height: 1100 };
export const PHONE = { width: 390, height: 800, hasTouch: true };

/** @param {string[]} operands */
export async function serve(...operands) {
  const port = operands.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(LAUNCHER, ["playground", ...operands, ...port], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  for await (const line of createInterface(server.stdout)) {
    return { address: line.match(/http\S+/)?.[0] ?? "", stop: () => (server.kill(), ended) };
  }
  throw new Error("the playground did not start");
}

/** @param {string} commands the first that exists counts */
function program(commands) {
  const search = `for name in ${commands}; do command -v $name && exit; done`;
  return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

/** @param {string} name */
export function launch(name, { dark = false } = {}) {
  const scheme = dark ? 0 : 1;
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? program("firefox-esr firefox"),
      extraPrefsFirefox: {
        "dom.events.testing.asyncClipboard": true,
        "dom.w3c_touch_events.enabled": 1,
        "layout.css.prefers-color-scheme.content-override": scheme,
        "ui.prefersReducedMotion": 1,
        "ui.useOverlayScrollbars": 1,
      },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? program("chromium"),
    // Chromium's sandbox does not start as root, which CI's containers are.
    args: [
      "--no-sandbox",
      "--disable-gpu",
      "--disable-quic",
      "--force-prefers-reduced-motion",
      `--blink-settings=preferredColorScheme=${scheme}`,
    ],
  });
}

/**
 * Waits until every question has its answer drawn.
 *
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'), { polling: "mutation" });
}
