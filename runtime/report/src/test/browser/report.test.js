/** A report on paper and on a phone. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { centre, inEachBrowser, text, visit } from "./actions.js";
import { LAUNCHER, PHONE } from "./harness.js";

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
after(() => rmSync(folder, { recursive: true }));

inEachBrowser(
  (onPage) => {
    onPage("a report printed on A4 holds every cell of its tables", async (page) => {
      const cells = await page.$$eval(".table th, .table td", (all) => all.map((cell) => cell.textContent ?? ""));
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

    onPage(
      "on a phone the figures' text is 10 px high, and tables keep their first column and their size",
      async (page) => {
        const sizes = await page.$$eval("svg text", (texts) =>
          texts
            .filter((it) => it.getBoundingClientRect().width > 0)
            .map((it) => parseFloat(getComputedStyle(it).fontSize) * (it.ownerSVGElement?.getScreenCTM()?.a ?? 0)),
        );
        assert.ok(
          sizes.length > 30 && Math.min(...sizes) >= 10,
          `${sizes.length} texts, from ${Math.min(...sizes)} px`,
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

        const name = ".table ::-p-text(polyak)";
        const before = await centre(page, name);
        assert.ok((await page.$eval(".table", (box) => (box.scrollBy(1000, 0), box.scrollLeft))) > 300);
        assert.deepEqual(await centre(page, name), before);
        assert.ok(await (await page.$("::-p-text(80 rows, 2 columns)"))?.isVisible());
      },
      PHONE,
    );

    onPage("a report shows its figures and keeps a script's strings as text", async (page) => {
      const report = join(folder, "markup.html");
      const markup = "</svg></pre><img src=x onerror=alert(1)>";
      const input = `let s = "${markup}"\nprint s\nprint [{a: s}]\nplot([{x: 1, y: 2, z: 3}], color: "z", title: s)`;
      execFileSync(LAUNCHER, ["run", "-", "--report", report], { input });
      await visit(page, pathToFileURL(report).href);
      assert.equal(await page.$("img"), null);
      assert.equal(await text(page, "td"), markup);
      assert.ok(await (await page.$("figure svg image"))?.isVisible());
    });
  },
  pathToFileURL(join(folder, "tables.html")).href,
);
