/** A report on paper and on a phone. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { LAUNCHER, launch } from "./harness.js";

const SCRIPT = `
problem ravine = quadratic(mu: 1, L: 100)
print compare(ravine, [polyak, nesterov, heavy_ball(0.0123456, 0.987654)], theta: 0.01)
print [{k: k, root: -sqrt(k + 0.5) * 1e-9} for k in range(80)]
print [{${Array.from({ length: 30 }, (_, i) => `column_${i}: ${i} + k / 7`).join(", ")}} for k in range(1, 4)]
let gain = plot_gain(ravine, rs_hb, theta: 2)
panels([gain, plot_risk(ravine, rs_hb)], width: "25cm")
plot_roots(ravine, polyak)
`;

const folder = mkdtempSync(join(tmpdir(), "mom-report-"));
writeFileSync(join(folder, "tables.mom"), SCRIPT);
execFileSync(LAUNCHER, ["run", "tables.mom", "--report", "tables.html"], { cwd: folder });
const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {number} width */
async function open(width) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  await page.goto(pathToFileURL(join(folder, "tables.html")).href);
  return page;
}

test("a report printed on A4 holds every cell of its tables", async () => {
  const page = await open(1366);
  const cells = await page.locator(".table th, .table td").allTextContents();
  const margin = { left: "2cm", right: "2cm", top: "2cm", bottom: "2cm" };
  const pdf = await page.pdf({ format: "A4", margin });
  const printed = execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" });
  const results = printed.slice(0, printed.indexOf("problem ravine")).replace(/\s/g, "");
  assert.equal(cells.length, 4 * 11 + 81 * 2 + 4 * 30);
  assert.deepEqual(
    cells.filter((cell) => !results.includes(cell.replace(/\s/g, ""))),
    [],
  );
});

test("on a phone the figures' text is 10 px high, and tables keep their first column and their size", async () => {
  const page = await open(390);
  const sizes = await page
    .locator("svg text:visible")
    .evaluateAll((/** @type {SVGTextElement[]} */ texts) =>
      texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * (text.ownerSVGElement?.getScreenCTM()?.a ?? 0)),
    );
  assert.ok(sizes.length > 30 && Math.min(...sizes) >= 10, `${sizes.length} texts, from ${Math.min(...sizes)} px`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  const table = page.locator(".table").first();
  const name = table.getByText("polyak");
  const before = await name.boundingBox();
  assert.ok((await table.evaluate((box) => (box.scrollBy(1000, 0), box.scrollLeft))) > 300);
  assert.deepEqual(await name.boundingBox(), before);
  assert.ok(await page.getByText("80 rows, 2 columns").isVisible());
});
