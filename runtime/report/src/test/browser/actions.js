/** What a reader does on the playground's page, and sees there. */

/** @import {Browser, Page, Viewport} from "puppeteer-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { BROWSERS, LAPTOP, launch, LAUNCHER, settled } from "./harness.js";

/** @typedef {(name: string, body: (page: Page, browser: string) => Promise<void>, viewport?: Viewport) => void} OnPage */

/**
 * Declares the same tests for each browser. Each gets a fresh page, on which no script may fail and
 * which may ask no server but this machine's.
 *
 * @param {(onPage: OnPage) => void} declare
 * @param {string} address what each page opens first
 */
export function inEachBrowser(declare, address = "about:blank") {
  for (const name of BROWSERS) {
    describe(name, () => {
      /** @type {Browser} */
      let browser;
      before(async () => void (browser = await launch(name)));
      after(() => browser.close());
      declare((title, body, viewport = LAPTOP) =>
        test(title, async (context) => {
          const page = await browser.newPage();
          context.after(() => page.close());
          /** @type {string[]} */
          const faults = [];
          page.on("pageerror", (error) => faults.push(String(error)));
          page.on(
            "console",
            (log) => log.type() === "error" && !/^Failed to load/.test(log.text()) && faults.push(log.text()),
          );
          page.on(
            "request",
            (it) => /^(http:\/\/127\.0\.0\.1:|file:|data:|about:)/.test(it.url()) || faults.push(it.url()),
          );
          await page.setViewport(viewport);
          await visit(page, address);
          await body(page, name);
          assert.deepEqual(faults, []);
        }),
      );
    });
  }
}

/** @param {Page} page @param {string} address */
export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await settled(page);
}

/** @param {Page} page @param {string} selector */
export async function click(page, selector) {
  await page.click(selector);
  await settled(page);
}

/** @param {Page} page @param {string} name a button's whole text */
export function press(page, name) {
  return click(page, `::-p-xpath(//button[. = "${name}"])`);
}

/** @param {Page} page @param {string} id @param {string} value @param {"Enter" | "Tab"} key */
export async function type(page, id, value, key = "Enter") {
  await page.$eval(`input#${id}-field`, (input) => (input.focus(), input.select()));
  await page.keyboard.type(value);
  await page.keyboard.press(key);
  await settled(page);
}

/** @param {Page} page @param {string} selector */
export function text(page, selector) {
  return page.$eval(selector, (element) => element.textContent ?? "");
}

/**
 * Waits for a text that the page is to show by itself.
 *
 * @param {Page} page @param {string} selector @param {RegExp} pattern
 */
export async function shows(page, selector, pattern) {
  await page
    .waitForFunction(
      (where, source) => new RegExp(source, "s").test(document.querySelector(where)?.textContent ?? ""),
      { polling: "mutation" },
      selector,
      pattern.source,
    )
    .catch(async () => assert.match(await text(page, selector), pattern));
}

/** @param {Page} page @param {string} name */
export async function readout(page, name) {
  return Number((await text(page, `#readout-${name}`)).replace("∞", "Infinity").replace("−", "-"));
}

/** @param {Page} page @param {string} id */
export async function field(page, id) {
  return Number(await page.$eval(`input#${id}-field`, (input) => input.value));
}

/** @param {Page} page @param {string} group */
export function checked(page, group) {
  return page.$eval(`#${group} input:checked`, (input) => input.value);
}

/** @param {Page} page @param {string} selector */
export function centre(page, selector) {
  return page.$eval(selector, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

/** @param {Page} page @param {"Mom" | "PyTorch"} language */
export async function copied(page, language) {
  await press(page, `Copy as ${language}`);
  await page.waitForSelector("#copied[open]");
  const code = await text(page, "#copied pre");
  await press(page, "Close");
  return code;
}

/** @param {string} input a script, whose last printed value is the result */
export function runMom(input) {
  const printed = execFileSync(LAUNCHER, ["run", "--json", "-"], { input, encoding: "utf8" });
  return JSON.parse(printed.trim().split("\n").at(-1) ?? "");
}

/** @param {number} actual @param {number} expected */
export function near(actual, expected, tolerance = 1e-3) {
  assert.ok(actual === expected || Math.abs(actual / expected - 1) < tolerance, `${actual} is not ${expected}`);
}
