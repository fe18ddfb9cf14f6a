/** The playground while its script changes, and while its server stops, hangs or fails. */

/** @import {Page} from "puppeteer-core" */

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  click,
  copied,
  field,
  inEachBrowser,
  near,
  press,
  readout,
  runMom,
  shows,
  text,
  type,
  visit,
} from "./actions.js";
import { serve, settled } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "mom-"));
const playground = await serve();

/** @type {(path: string) => Promise<number | void> | number | void} Holds a request up, or gives a status in its place. */
let interfere = () => {};
const proxy = createServer(async (request, reply) => {
  const status = await interfere(request.url ?? "");
  if (status) return void reply.writeHead(status).end("busy");
  get(new URL(request.url ?? "", playground.address), (answer) =>
    answer.pipe(reply.writeHead(answer.statusCode ?? 500, answer.headers)),
  ).on("error", () => reply.destroy());
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
const proxied = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (proxy.address()).port}/`;

after(async () => {
  proxy.close().closeAllConnections();
  await playground.stop();
  rmSync(folder, { recursive: true });
});

/**
 * Saves a file as editors do, by putting another in its place.
 *
 * @param {string} name
 * @param {string} code
 */
function save(name, code) {
  writeFileSync(join(folder, "draft"), code);
  renameSync(join(folder, "draft"), join(folder, name));
  return join(folder, name);
}

/** @param {Page} page @param {string[]} operands @param {() => Promise<void>} body */
async function onScript(page, operands, body) {
  const own = await serve(...operands);
  try {
    await visit(page, own.address);
    await body();
  } finally {
    await own.stop();
  }
}

/** @param {Page} page @param {string} panel */
function isDrawn(page, panel) {
  return page.$eval(`#${panel} svg`, (plot) => getComputedStyle(plot).visibility === "visible");
}

/** @param {number} L At mu = 1, Polyak's tuning takes (sqrt(L) + 1) / 2 steps per e-fold. */
const valley = (L) => `problem valley = quadratic(mu: 1, L: ${L})\n`;

inEachBrowser((onPage) => {
  onPage("the page follows a script and what it imports, through errors and a run without end", async (page) => {
    rmSync(join(folder, "later.mom"), { force: true }); // The other browser leaves it behind.
    save("part.mom", valley(100));
    const name = "<img src=x>.mom";
    await onScript(page, [save(name, 'import "part.mom"\ntuning slow = gd(0.001)\n')], async () => {
      assert.match(await text(page, "#script"), /<img src=x>\.mom/);
      await press(page, "polyak");
      save("part.mom", valley(400));
      await shows(page, "#readout-efold", /^10\.5$/);
      await press(page, "slow");

      save(name, 'import "part.mom"\ntuning slow = gd(oops)\n');
      await shows(page, "#notice", /last version.*unknown name `oops`.*\.mom:2:18/s);
      save(name, "while true {}\n");
      await shows(page, "#notice", /running again/);
      save(name, 'import "later.mom"\ntuning quick = gd(0.01)\ntuning adaptive = adam()\n');
      await shows(page, "#notice", /error.*later\.mom/s);
      save("later.mom", valley(9));
      await shows(page, "#notice", /^The script has changed, so the page no longer has tuning = slow\.$/);
      await settled(page);
      assert.match(await text(page, "#left-out"), /^adaptive is left out/);
      await press(page, "quick");
      assert.equal(await readout(page, "efold"), 100);
      assert.equal(await field(page, "kappa"), 9);
    });
  });

  onPage("a method of one's own has its own sliders, which links and copies keep", async (page) => {
    save("part.mom", "param top = 7\nproblem valley = quadratic(mu: 2, L: top)\n");
    const file = save(
      "own.mom",
      `import "part.mom"
      method mine(a = 0.001, b = 0.5) { x[k+1] = x[k] - a * grad(x[k]) + b * (x[k] - x[k-1]) }`,
    );
    await onScript(page, [file, "--set", "top=200"], async () => {
      await press(page, "mine");
      assert.equal(await (await page.$("#beta"))?.isVisible(), false);
      await type(page, "own-a", "0.005");
      await type(page, "own-b", "0.95");
      await page.waitForFunction(() => location.hash.includes("own.b=0.95"));
      await visit(page, await page.evaluate(() => location.href));
      assert.equal(await field(page, "own-a"), 0.005);
      // Heavy ball's roots are complex here, with the modulus sqrt(b).
      near(await readout(page, "rate"), Math.sqrt(0.95));
      near(await readout(page, "hinf"), 2.62295 / 2);
      near(runMom(await copied(page, "Mom"))[0].hinf_squared, 2.62295 / 2);
      await page.focus("#own-b input[type=range]");
      await page.keyboard.press("ArrowLeft");
      await settled(page);
      assert.equal(await field(page, "own-b"), 0.9475);
    });
  });

  onPage("a server that stops is named, and its successor's numbers replace all of its own", async (page) => {
    const file = save("study.mom", valley(100));
    await onScript(page, [file], async () => {
      await press(page, "polyak");
      near(runMom(await copied(page, "Mom"))[0].efold, 5.5);
    });
    await shows(page, "#notice", /does not answer.*`mom playground \S*study\.mom/);
    const frontiers = await text(page, "#frontier svg");
    await click(page, "#noise input[value=none]");
    assert.equal(await isDrawn(page, "run"), false);

    const next = await serve(save("study.mom", valley(10000)), "--port", new URL(page.url()).port);
    try {
      await shows(page, "#readout-efold", /^50\.5$/);
      await settled(page);
      assert.equal(await text(page, "#notice"), "");
      assert.notEqual(await text(page, "#frontier svg"), frontiers);
      assert.ok(await isDrawn(page, "run"));
    } finally {
      await next.stop();
    }
  });

  /** @type {Record<string, [() => Promise<void> | number, RegExp]>} */
  const troubles = { hangs: [() => new Promise(() => {}), /does not answer/], fails: [() => 503, /503 busy/] };
  for (const [trouble, [behave, message]] of Object.entries(troubles)) {
    onPage(`a server that ${trouble} leaves no number of an earlier choice, and the page recovers`, async (page) => {
      interfere = () => {};
      await visit(page, proxied);
      interfere = behave;
      await press(page, "polyak");
      await shows(page, "#notice", message);
      assert.equal(await text(page, "#readout-efold"), "–");
      for (const panel of ["gain", "risk", "run"]) assert.equal(await isDrawn(page, panel), false, panel);
      interfere = () => {};
      await shows(page, "#readout-efold", /^5\.5$/);
      await shows(page, "#run figcaption", /white noise/);
      assert.equal(await text(page, "#notice"), "");
    });
  }

  onPage("a late reply never overwrites a newer one, and slow frontiers block no slider", async (page) => {
    /** @type {() => void} */
    let release = () => {};
    /** @type {Promise<void>} */
    const held = new Promise((resolve) => (release = resolve));
    interfere = () => {};
    await visit(page, proxied);
    interfere = (path) => (/tuning=polyak|api\/frontier/.test(path) ? held : undefined);
    await page.click("#measure input[value=average]");
    await page.click("button[value=tmm]");
    await shows(page, "#readout-hinf", /1\.805/);
    assert.ok(await page.$('#frontier[aria-busy="true"]'));
    await page.click("#tunings button[value=polyak]");
    await page.click("button[value=nesterov]");
    release();
    await settled(page);
    assert.equal(await readout(page, "efold"), 10);
    assert.equal(await field(page, "step"), 1);
  });
});
