/** @import {BrowserContextOptions, Page} from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { LAPTOP, launch, LAUNCHER, serve, settled } from "./harness.js";

const browser = await launch();
const playground = await serve();
const scratch = mkdtempSync(join(tmpdir(), "mom-"));
after(async () => {
  playground.stop();
  rmSync(scratch, { recursive: true });
  await browser.close();
});

/** At mu = 1, L = 100 and unit variance, from the closed forms: efold, J, H∞², its frequency, the wall, R(2). */
const KNOWN = {
  gd_classic: [100, 0.00751, 0.5, 0, 4, 0.00398],
  gd_fastest: [50.5, 0.505, 50, Math.PI, 0.04, Infinity],
  rs_gd: [55, 0.05459, 0.5, 0, 4, 0.03202],
  polyak: [5.5, 2.55025, 50, Math.PI, 0.04, Infinity],
  nesterov: [10, 0.01819, 0.5, 0, 4, 0.01054],
  tmm: [10, 0.11262, 1.805, Math.PI, 1.108, Infinity],
  rs_hb: [7.553, 0.05326, 0.5, 0, 4, 0.02987],
};
const RINGING = [39.49, 0.11737, 2.62295, 1.0616, 0.7625, Infinity];

/**
 * A test on a fresh page, which must log no error and ask no other server.
 *
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
function onPage(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ ...LAPTOP, ...options });
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1:|file:)/.test(request.url()) || faults.push(request.url()),
    );
    await visit(page, playground.address);
    await body(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

/** @param {Page} page @param {string} address */
async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await settled(page);
}

/** @param {Page} page @param {string} name */
async function press(page, name) {
  await page.getByRole("button", { name, exact: !name.includes(" ") }).click();
  await settled(page);
}

/** @param {Page} page @param {string} id @param {string} text */
async function type(page, id, text) {
  await page.fill(`#${id}-field`, text);
  await page.keyboard.press("Enter");
  await settled(page);
}

/** @param {Page} page @param {string} name */
async function readout(page, name) {
  return Number((await page.innerText(`#readout-${name}`)).replace("∞", "Infinity").replace("−", "-"));
}

/** @param {Page} page @param {string} id */
async function field(page, id) {
  return Number(await page.inputValue(`#${id}-field`));
}

/** @param {number} actual @param {number} expected */
function near(actual, expected, tolerance = 1e-3) {
  assert.ok(actual === expected || Math.abs(actual / expected - 1) < tolerance, `${actual} is not ${expected}`);
}

/** @param {Page} page @param {number[]} expected */
async function expectReadouts(page, expected) {
  for (const [i, name] of ["efold", "h2", "hinf", "frequency", "wall", "risk"].entries()) {
    near(await readout(page, name), expected[i]);
  }
}

onPage("opens on rs_hb, and each named tuning has its known measures", async (page) => {
  await expectReadouts(page, KNOWN.rs_hb);
  near(await readout(page, "premium"), 0.02987 - 0.05326 / 2, 5e-3);
  for (const [name, expected] of Object.entries(KNOWN)) {
    await press(page, name);
    await expectReadouts(page, expected);
  }
});

onPage("walk 1 sets RS-HB against Nesterov", async (page) => {
  await press(page, "RS-HB against Nesterov");
  await expectReadouts(page, KNOWN.rs_hb);
  assert.equal(await page.innerText("#readout-h2 + .rival"), "0.01819");
  assert.equal(await page.locator("#gain .curve.rival").count(), 2);
  near(await field(page, "beta"), 0.7527);
});

onPage("walk 2 shows Polyak's fragility", async (page) => {
  await press(page, "Polyak’s fragility");
  await expectReadouts(page, KNOWN.polyak);
  assert.equal(await readout(page, "ratio"), 100);
  assert.match(await page.innerText("#run figcaption"), /fading wave/);
});

onPage("walk 3: the ring moves the sliders along heavy ball's frontier", async (page) => {
  await press(page, "Along a frontier");
  const target = await page.locator("#frontier .curve.heavy_ball").evaluate((/** @type {SVGPathElement} */ curve) => {
    const { x, y } = curve
      .getPointAtLength(0.6 * curve.getTotalLength())
      .matrixTransform(curve.getScreenCTM() ?? undefined);
    return { x, y };
  });
  await page.hover("#ring");
  await page.mouse.down();
  await page.mouse.move(target.x, target.y, { steps: 12 });
  await page.mouse.up();
  await settled(page);
  const ring = await page.locator("#ring").boundingBox();
  assert.ok(ring && Math.hypot(ring.x + ring.width / 2 - target.x, ring.y + ring.height / 2 - target.y) < 6);
  const [step, beta, efold] = [await field(page, "step"), await field(page, "beta"), await readout(page, "efold")];
  assert.equal(await field(page, "nu"), 0);
  assert.ok(efold > 15 && efold < 100);
  // Heavy ball's J, summed over the two modes.
  const average = [step / 100, step].reduce(
    (sum, u) => sum + ((step / 100) * (1 + beta)) / (2 * (1 - beta) * (2 + 2 * beta - u)),
    0,
  );
  near(await readout(page, "h2"), average, 5e-3);
});

onPage("walk 4: the risk is finite at the wall, and infinite past it", async (page) => {
  await press(page, "Find the wall");
  await press(page, "Go to the wall");
  assert.equal(await field(page, "theta"), 4);
  near(await readout(page, "risk"), 0.04168);
  await page.getByRole("slider", { name: "Risk aversion" }).press("ArrowRight");
  await settled(page);
  assert.equal(await readout(page, "risk"), Infinity);
});

onPage("walk 5 finds the interior resonance, and a sharp peak has its true height", async (page) => {
  await press(page, "The interior resonance");
  await expectReadouts(page, RINGING);
  await type(page, "beta", "0.999");
  near(await readout(page, "hinf"), 6664.445);
  const top = await page
    .locator('#gain [class="curve steep"]')
    .evaluate((/** @type {SVGPathElement} */ curve) => curve.getBBox().y);
  near(top, Number(await page.getAttribute("#gain .dot.ink", "cy")), 5e-3);
});

onPage("an unstable tuning says so, under every noise", async (page) => {
  await press(page, "gd_classic");
  await type(page, "step", "3");
  for (const noise of ["none", "worst", "gaussian"]) {
    await page.check(`#noise input[value=${noise}]`);
    await settled(page);
    assert.match(await page.innerText("#notice"), /unstable: its rate is 2,/);
  }
  assert.equal(await readout(page, "hinf"), Infinity);
  assert.equal(await readout(page, "wall"), 0);
});

onPage("the far ends of what may be typed draw without a fault", async (page) => {
  const ends = [
    ["kappa", "1"],
    ["kappa", "1e9"],
    ["theta", "0"],
    ["theta", "1e15"],
    ["variance", "1e-12"],
    ["variance", "1e12"],
    ["kappa", "2"],
    ["step", "0"],
    ["step", "-1"],
    ["beta", "1"],
    ["step", "1e6"],
    ["nu", "1e12"],
  ];
  for (const [id, text] of ends) {
    await type(page, id, text);
    assert.match(await page.innerText("#notice"), /^$|unstable/, `${id} = ${text}`);
  }
});

onPage("a typed value that is no number is refused in place", async (page) => {
  await type(page, "kappa", "10x");
  assert.match(await page.innerText("#kappa .fault"), /from 1 to/);
  await expectReadouts(page, KNOWN.rs_hb);
  await type(page, "kappa", "1e4");
  await press(page, "polyak");
  near(await readout(page, "efold"), 50.5);
});

onPage("works by keyboard alone", async (page) => {
  /** @param {string} selector */
  const tabTo = async (selector) => {
    for (let left = 60; (await page.locator(`${selector}:focus`).count()) === 0; left--) {
      assert.ok(left > 0, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("button[value=nesterov]");
  await page.keyboard.press("Enter");
  await settled(page);
  await tabTo("#beta input[type=range]");
  for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowLeft");
  await settled(page);
  near(await field(page, "beta"), 0.8075);
  near(await field(page, "nu"), 0.8075);
  await tabTo("#ring");
  await page.keyboard.press("Home");
  await settled(page);
  near(await readout(page, "efold"), 8.6747);
  await page.keyboard.press("PageUp");
  await settled(page);
  assert.ok((await readout(page, "efold")) > 8.8);
});

onPage("a version-1 link opens whole, and the URL follows the page", async (page) => {
  const link =
    "#v=1&kappa=400&tuning=&step=0.5&beta=0.8&nu=0.25&family=gmm&against=tmm&variance=3&theta=0.5&measure=average&noise=none&seed=7&walk=wall";
  await visit(page, playground.address + link);
  for (const [id, value] of Object.entries({ kappa: 400, step: 0.5, beta: 0.8, nu: 0.25, variance: 3, theta: 0.5 })) {
    assert.equal(await field(page, id), value);
  }
  const checked = await page
    .locator("input:checked, [aria-pressed=true]")
    .evaluateAll((all) => all.map((it) => it.getAttribute("value")));
  assert.deepEqual(checked, ["wall", "gmm", "average", "none"]);
  assert.equal(await page.innerText("#readout-efold + .rival"), "20");
  await type(page, "theta", "0.75");
  await page.waitForURL(playground.address + link.replace("theta=0.5", "theta=0.75"));
});

onPage("a link that cannot be used says so", async (page) => {
  await visit(page, `${playground.address}#v=1&kappa=-3&tuning=<b>x</b>&theta=1`);
  assert.match(await page.innerText("#notice"), /kappa = -3, tuning = <b>x<\/b>/);
  assert.equal(await field(page, "theta"), 1);
  await visit(page, `${playground.address}#v=2&kappa=4`);
  assert.match(await page.innerText("#notice"), /another version/);
});

onPage("a late reply never overwrites a newer one, and slow frontiers block no slider", async (page) => {
  /** @type {(value?: unknown) => void} */
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/tuning=polyak|api\/frontier/, (route) => held.then(() => route.continue()));
  await page.check("#measure input[value=average]");
  await page.click("button[value=tmm]");
  await page.locator("#readout-hinf", { hasText: "1.805" }).waitFor();
  assert.equal(await page.getAttribute("#frontier", "aria-busy"), "true");
  await page.click("#tunings button[value=polyak]");
  await page.click("button[value=nesterov]");
  release();
  await settled(page);
  await expectReadouts(page, KNOWN.nesterov);
  assert.equal(await field(page, "step"), 1);
});

onPage("the copied Mom runs, and the copied PyTorch has the tuning's numbers", async (page) => {
  /** @param {string} language */
  const copied = async (language) => {
    await press(page, `Copy as ${language}`);
    await press(page, "Close");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await press(page, "The interior resonance");
  const [row] = JSON.parse(
    execFileSync(LAUNCHER, ["run", "--json", "-"], { input: await copied("Mom"), encoding: "utf8" }),
  );
  near(row.hinf_squared, RINGING[2]);
  assert.match(await copied("PyTorch"), /torch\.optim\.SGD\(.*lr=0\.01,\s+momentum=0\.95,.*nesterov=False/s);
  await press(page, "tmm");
  assert.match(await copied("PyTorch"), /class Optimizer\(torch\.optim\.Optimizer\).*optimizer\.iterate\(\)/s);
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  onPage(
    `fits a phone in ${colorScheme}`,
    async (page) => {
      await press(page, "Polyak’s fragility");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(Number(paper.match(/\d+/)?.[0]) > 128, colorScheme === "light");
    },
    { viewport: { width: 360, height: 740 }, colorScheme },
  );
}

onPage("offers a script's own problems and tunings", async (page) => {
  const file = join(scratch, "<img src=x>.mom");
  writeFileSync(
    file,
    "problem steep = quadratic(mu: 2, L: 200)\ntuning ringing(L) = heavy_ball(alpha: 1 / L, beta: 0.95)\n",
  );
  const own = await serve(file);
  try {
    await visit(page, own.address);
    assert.match(await page.innerText("#script"), /<img src=x>\.mom/);
    await press(page, "ringing");
    near(await readout(page, "efold"), RINGING[0]);
    near(await readout(page, "hinf"), RINGING[2] / 2);
    await press(page, "Copy as Mom");
    await page.locator("#copied[open]").waitFor();
    const input = await page.innerText("#copied pre");
    near(JSON.parse(execFileSync(LAUNCHER, ["run", "--json", "-"], { input, encoding: "utf8" }))[0].efold, RINGING[0]);
  } finally {
    own.stop();
  }
});

onPage("a report shows its figures and keeps a script's strings as text", async (page) => {
  const report = join(scratch, "report.html");
  const markup = "</svg></pre><img src=x onerror=alert(1)>";
  const input = `let s = "${markup}"\nprint s\nprint [{a: s}]\nplot([{x: 1, y: 2, z: 3}], color: "z", title: s)`;
  execFileSync(LAUNCHER, ["run", "-", "--report", report], { input });
  await visit(page, pathToFileURL(report).href);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.innerText("td"), markup);
  assert.ok(await page.locator("figure svg image").first().isVisible());
});
