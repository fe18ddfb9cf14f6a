/** Times the playground in the browser, and prints rows for the benchmarks' table. */

import { availableParallelism } from "node:os";
import { LAPTOP, launch, serve, settled } from "./harness.js";

/**
 * In the page: moves a slider, and gives the milliseconds until a region has been drawn anew and
 * laid out.
 *
 * @param {{slider: string, region: string, notch: number}} move
 * @returns {Promise<number>}
 */
function timeMove({ slider, region, notch }) {
  const range = /** @type {HTMLInputElement} */ (document.querySelector(`#${slider} input[type=range]`));
  const watched = /** @type {Element} */ (document.querySelector(region));
  return new Promise((resolve) => {
    const started = performance.now();
    range.valueAsNumber = notch;
    range.dispatchEvent(new Event("input"));
    const observer = new MutationObserver(() => {
      if (watched.ariaBusy === "true") return;
      observer.disconnect();
      watched.getBoundingClientRect();
      resolve(performance.now() - started);
    });
    observer.observe(watched, { attributeFilter: ["aria-busy"] });
  });
}

const browser = await launch("chromium");
const playground = await serve();
try {
  const page = await browser.newPage();
  await page.setViewport({ ...LAPTOP, height: 768 });
  await page.goto(playground.address);
  await settled(page);

  /**
   * @param {string} title
   * @param {string} slider
   * @param {string} region
   * @param {number} moves as many again come first, untimed
   * @param {number} target in milliseconds
   */
  const row = async (title, slider, region, moves, target) => {
    const times = [];
    for (let i = 0; i < 2 * moves; i++) {
      times.push(await page.evaluate(timeMove, { slider, region, notch: 130 + ((37 * i) % 240) }));
      await settled(page);
    }
    const sorted = times.slice(moves).sort((a, b) => a - b);
    const [low, median, high] = [0.05, 0.5, 0.95].map((share) => sorted[Math.floor(share * moves)].toFixed(1));
    const cells = [title, availableParallelism(), "", `${median} ms`, "", "", `${low} to ${high} ms`, `${target} ms`];
    console.log(`| ${cells.join(" | ")} | ${Number(median) <= target ? "met" : "missed"} |`);
  };

  await row("Playground: a slider's change, drawn", "beta", "main", 200, 16);
  await page.click("#tunings button[value=rs_hb]");
  await row("Playground: a new kappa's four frontiers, drawn", "kappa", "#frontier", 15, 1000);
  await row("Playground: kappa's readouts, while its frontiers are found", "kappa", "main", 15, 16);
} finally {
  await playground.stop();
  await browser.close();
}
