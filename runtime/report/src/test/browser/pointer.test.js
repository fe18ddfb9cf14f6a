/** The playground under a mouse and a finger, and how it fits a screen. */

/** @import {Page} from "puppeteer-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { centre, checked, field, inEachBrowser, near, press, readout, visit } from "./actions.js";
import { BROWSERS, LAPTOP, launch, PHONE, serve, settled } from "./harness.js";

/** @typedef {{x: number, y: number}} Point */

const playground = await serve();
after(playground.stop);

/** @param {Page} page @param {string} family @param {number} share of the curve's length */
function pointOn(page, family, share) {
  return page.$eval(
    `#frontier path.curve.${family}`,
    (curve, along) => {
      const { x, y } = curve.getPointAtLength(along * curve.getTotalLength());
      const origin = curve.closest("figure > svg")?.getBoundingClientRect() ?? { x: NaN, y: NaN };
      return { x: origin.x + x, y: origin.y + y };
    },
    share,
  );
}

/** @param {Page} page @param {Point} to */
async function dragRing(page, to) {
  const from = await centre(page, "#ring");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
  await settled(page);
}

/** @param {Page} page @param {Point} from @param {Point} to */
async function swipe(page, from, to) {
  const finger = await page.touchscreen.touchStart(from.x, from.y);
  for (let i = 1; i <= 10; i++)
    await finger.move(from.x + ((to.x - from.x) * i) / 10, from.y + ((to.y - from.y) * i) / 10);
  await finger.end();
  await settled(page);
}

/** @param {Page} page @param {Point} target */
async function expectRingAt(page, target) {
  const { x, y } = await centre(page, "#ring");
  assert.ok(Math.hypot(x - target.x, y - target.y) < 6, `the ring is at ${x}, ${y}, and not ${target.x}, ${target.y}`);
}

/** In the page: the texts that cover another text or a mark, or run off the screen. */
function clashes() {
  /** @param {Element} element */
  const boxOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return (element instanceof SVGElement ? element : range).getBoundingClientRect();
  };
  /** @param {string} selector */
  const all = (selector) =>
    [...document.querySelectorAll(selector)].map((it) => ({ it, box: boxOf(it) })).filter(({ box }) => box.width > 0);
  // Firefox counts a label's halo as part of its box, and rounds each side outward.
  for (const label of document.querySelectorAll("text")) label.style.stroke = "none";
  const slack = 3;
  /** @param {DOMRect} a @param {DOMRect} b */
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const texts = all("figure text, #readouts dt, #readouts dd");
  const others = [...texts, ...all("figure .drawing > .dot, figure .disc")];
  return texts.flatMap(({ it, box }) => [
    ...(box.left < 0 || box.right > innerWidth ? [`${it.textContent} is cut off`] : []),
    ...others
      .filter((other) => other.it !== it && overlap(box, other.box))
      .map((other) => `${it.textContent} covers ${other.it.textContent || "a mark"}`),
  ]);
}

inEachBrowser((onPage) => {
  onPage("walk 3: the ring moves the sliders along heavy ball's frontier", async (page) => {
    await press(page, "Along a frontier");
    const target = await pointOn(page, "heavy_ball", 0.6);
    await dragRing(page, target);
    await expectRingAt(page, target);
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

  onPage("the ring crosses between each pair of neighbouring frontiers, both ways", async (page) => {
    await press(page, "Along a frontier");
    for (const family of ["gd", "heavy_ball", "nag", "gmm", "nag", "heavy_ball", "gd"]) {
      const target = await pointOn(page, family, 0.65);
      await dragRing(page, target);
      assert.equal(await checked(page, "family"), family);
      await expectRingAt(page, target);
    }
  });

  onPage(
    "a finger drags the ring, and the page stays where it is",
    async (page) => {
      await press(page, "Along a frontier");
      await page.$eval("#frontier", (panel) => panel.scrollIntoView());
      const scrolled = await page.evaluate(() => scrollY);
      const target = await pointOn(page, "heavy_ball", 0.7);
      await swipe(page, await centre(page, "#ring"), target);
      await expectRingAt(page, target);
      assert.equal(await page.evaluate(() => scrollY), scrolled);
    },
    PHONE,
  );

  onPage(
    "a finger that scrolls from a slider's track leaves it alone, and one that slides moves it",
    async (page) => {
      const track = "#beta input[type=range]";
      const from = await centre(page, track);
      await swipe(page, from, { x: from.x + 3, y: from.y - 60 });
      near(await field(page, "beta"), 0.7527);
      await visit(page, playground.address);
      await swipe(page, from, { x: from.x - 84, y: from.y });
      // The thumb's 22 px leave it 332 px of the track, so that is a quarter of the way.
      near(await field(page, "beta"), 0.25, 0.05);
    },
    PHONE,
  );

  for (const width of [LAPTOP.width, PHONE.width, 320]) {
    onPage(
      `no text covers another or a mark at ${width} px`,
      async (page) => {
        const links = [
          "walk=rivals",
          "walk=polyak",
          "walk=wall&theta=4.0001",
          "kappa=1",
          "kappa=1.02&measure=average&variance=1e-12",
          "kappa=1e9&tuning=gd_classic&against=polyak&variance=1e12&theta=1e-9",
          "step=3",
          "step=1&beta=1",
        ];
        for (const link of links) {
          await visit(page, `${playground.address}#v=1&${link}`);
          assert.deepEqual(await page.evaluate(clashes), [], link);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, link);
          assert.equal(await page.$("::-p-text(No room)"), null, link);
        }
      },
      { width, height: 800 },
    );
  }
}, playground.address);

for (const name of BROWSERS) {
  for (const dark of [false, true]) {
    test(`${name} gets ${dark ? "dark" : "light"} paper if it prefers that`, async (context) => {
      const browser = await launch(name, { dark });
      context.after(() => browser.close());
      const page = await browser.newPage();
      await visit(page, playground.address);
      const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(Number(paper.match(/\d+/)?.[0]) < 128, dark);
    });
  }
}
