/** The playground's numbers, controls and links. */

/** @import {Page} from "puppeteer-core" */

import assert from "node:assert/strict";
import { after } from "node:test";
import {
  checked,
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

const playground = await serve();
after(playground.stop);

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

/** @param {Page} page @param {number[]} expected */
async function expectReadouts(page, expected) {
  for (const [i, name] of ["efold", "h2", "hinf", "frequency", "wall", "risk"].entries()) {
    near(await readout(page, name), expected[i]);
  }
}

inEachBrowser((onPage) => {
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
    assert.equal(await text(page, "#readout-h2 + .rival"), "0.01819");
    assert.equal((await page.$$("#gain .curve.rival")).length, 2);
    near(await field(page, "beta"), 0.7527);
  });

  onPage("walk 2 shows Polyak's fragility", async (page) => {
    await press(page, "Polyak’s fragility");
    await expectReadouts(page, KNOWN.polyak);
    assert.equal(await readout(page, "ratio"), 100);
    assert.match(await text(page, "#run figcaption"), /fading wave/);
  });

  onPage("walk 4: the risk is finite at the wall, and infinite past it", async (page) => {
    await press(page, "Find the wall");
    await click(page, "#theta .stop");
    assert.equal(await field(page, "theta"), 4);
    near(await readout(page, "risk"), 0.04168);
    await page.focus("#theta input[type=range]");
    await page.keyboard.press("ArrowRight");
    await settled(page);
    assert.equal(await readout(page, "risk"), Infinity);
  });

  onPage("walk 5 finds the interior resonance, and a sharp peak has its true height", async (page) => {
    await press(page, "The interior resonance");
    await expectReadouts(page, RINGING);
    await type(page, "beta", "0.999");
    near(await readout(page, "hinf"), 6664.445);
    const top = await page.$eval('#gain path[class="curve steep"]', (curve) => curve.getBBox().y);
    near(top, await page.$eval("#gain circle.dot.ink", (dot) => dot.cy.baseVal.value), 5e-3);
  });

  onPage("an unstable tuning says so, under every noise", async (page) => {
    await press(page, "gd_classic");
    await type(page, "step", "3");
    for (const noise of ["none", "worst", "gaussian"]) {
      await click(page, `#noise input[value=${noise}]`);
      assert.match(await text(page, "#notice"), /unstable: its rate is 2,/);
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
    for (const [id, value] of ends) {
      await type(page, id, value);
      assert.match(await text(page, "#notice"), /^$|unstable/, `${id} = ${value}`);
    }
  });

  onPage("a typed value that is no number is refused in place", async (page) => {
    await type(page, "kappa", "10x");
    assert.match(await text(page, "#kappa .fault"), /from 1 to/);
    await expectReadouts(page, KNOWN.rs_hb);
    await type(page, "kappa", "1e4");
    await press(page, "polyak");
    near(await readout(page, "efold"), 50.5);
  });

  onPage("works by keyboard alone", async (page) => {
    /** @param {string} selector */
    const tabTo = async (selector) => {
      for (let left = 60; !(await page.$(`${selector}:focus`)); left--) {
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
    const chosen = await page.$$eval("input:checked, [aria-pressed=true]", (all) =>
      all.map((it) => it.getAttribute("value")),
    );
    assert.deepEqual(chosen, ["wall", "gmm", "average", "none"]);
    assert.equal(await text(page, "#readout-efold + .rival"), "20");
    await type(page, "theta", "0.75");
    await page.waitForFunction((hash) => location.hash === hash, {}, link.replace("theta=0.5", "theta=0.75"));
  });

  onPage("a link that cannot be used says so", async (page) => {
    await visit(page, `${playground.address}#v=1&kappa=-3&tuning=<b>x</b>&theta=1`);
    assert.match(await text(page, "#notice"), /kappa = -3, tuning = <b>x<\/b>/);
    assert.equal(await field(page, "theta"), 1);
    await visit(page, `${playground.address}#v=2&kappa=4`);
    assert.match(await text(page, "#notice"), /another version/);
  });

  onPage("the copied Mom prints every readout, of the rival too", async (page) => {
    await press(page, "RS-HB against Nesterov");
    const [own, rival] = runMom(await copied(page, "Mom"));
    near(own.efold, KNOWN.rs_hb[0]);
    near(own.over_floor, 1);
    near(own.risk_premium, 0.02987 - 0.05326 / 2, 5e-3);
    near(rival.risk, KNOWN.nesterov[5]);
  });

  onPage("the copied PyTorch has the tuning's numbers, and reaches the clipboard", async (page, browser) => {
    if (browser === "chromium") {
      await page
        .browserContext()
        .overridePermissions(playground.address, ["clipboard-read", "clipboard-sanitized-write"]);
    }
    await press(page, "The interior resonance");
    const code = await copied(page, "PyTorch");
    assert.match(code, /torch\.optim\.SGD\(.*lr=0\.01,\s+momentum=0\.95,.*nesterov=False/s);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
    await press(page, "tmm");
    assert.match(await copied(page, "PyTorch"), /class Optimizer\(torch\.optim\.Optimizer\).*optimizer\.iterate\(\)/s);
  });

  onPage("each part of a link is used, or named as unused", async (page) => {
    /** @type {[string, number[], string, string][]} The link, its α L, β and ν, its family, and what is unused. */
    const links = [
      ["beta=0.9", [1, 0.9, 0], "heavy_ball", ""],
      ["tuning=polyak&step=1&beta=0.2", [400 / 121, 81 / 121, 0], "heavy_ball", "step = 1, beta = 0.2"],
      ["step=1&beta=0.9&family=nag", [1, 0.9, 0.9], "nag", ""],
      ["step=1&beta=0.9&nu=0.5", [1, 0.9, 0.5], "gmm", ""],
      ["step=1&beta=0.9&nu=0.5&family=nag", [1, 0.9, 0.5], "gmm", "family = nag"],
      ["step=1&beta=0.5&beta=0.9&own.a=1", [1, 0.9, 0], "heavy_ball", "beta = 0.5, own.a = 1"],
      ["walk=polyak", [400 / 121, 81 / 121, 0], "heavy_ball", ""],
    ];
    for (const [link, numbers, family, unused] of links) {
      await visit(page, `${playground.address}#v=1&${link}`);
      for (const [i, id] of ["step", "beta", "nu"].entries()) near(await field(page, id), numbers[i]);
      assert.equal(await checked(page, "family"), family, link);
      assert.equal((await text(page, "#notice")).match(/could not be used: (.*)\./)?.[1] ?? "", unused);
    }
    assert.equal(await checked(page, "noise"), "worst");
    await visit(page, `${playground.address}#v=1&step=3&colour=red`);
    assert.match(await text(page, "#notice"), /colour = red.*unstable/);
  });

  onPage("a walk's story goes when it is no longer true", async (page) => {
    await press(page, "Polyak’s fragility");
    await press(page, "tmm");
    assert.match(await text(page, "#story"), /^You have left/);
    await press(page, "Polyak’s fragility");
    assert.match(await text(page, "#story"), /^Polyak’s tuning/);
  });

  onPage("a theta just past the wall has the digits that show it", async (page) => {
    await type(page, "theta", "4.0001");
    assert.equal(await field(page, "theta"), 4.0001);
    assert.match(await text(page, "#risk svg"), /θ = 4\.0001 is past.*wall at 4R/);
  });

  onPage("a comma is refused in words that stay", async (page) => {
    await type(page, "beta", "0,9", "Tab");
    await type(page, "theta", "1");
    await shows(page, "#beta .fault", /“0,9” was not used.*no comma/);
    near(await field(page, "beta"), 0.7527);
  });
}, playground.address);
