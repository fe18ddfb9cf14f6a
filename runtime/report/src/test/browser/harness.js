/** A playground from the launcher, and Chromium to look at it. CHROMIUM names another browser. */

/** @import {BrowserContextOptions, Page} from "playwright-core" */

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const LAUNCHER = fileURLToPath(new URL("../../../../../mom", import.meta.url));

/** @param {string[]} operands */
export async function serve(...operands) {
  const server = spawn(LAUNCHER, ["playground", "--port", "0", ...operands], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    return { address: line.match(/http\S+/)?.[0] ?? "", stop: () => server.kill() };
  }
  throw new Error("the playground did not start");
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @type {BrowserContextOptions} */
export const LAPTOP = { viewport: { width: 1366, height: 768 }, permissions: ["clipboard-read", "clipboard-write"] };

/**
 * Waits until every question has its answer drawn.
 *
 * @param {Page} page
 */
export async function settled(page) {
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
}
