/** Joins the state, the engine's answers and the panels. */

/** @import {Mark, Measures, Run, Setup, Stop} from "./api.js" */
/** @import {State} from "./state.js" */

import { ask, Channel, follow } from "./api.js";
import { buildControls, showOffers } from "./controls.js";
import { copyAs } from "./copy.js";
import { find } from "./dom.js";
import { shown } from "./format.js";
import { FAMILIES, FrontierPanel } from "./frontier.js";
import { drawGain } from "./gain.js";
import { fromHash, toHash } from "./link.js";
import { tell } from "./notice.js";
import { watchSizes } from "./plot.js";
import { buildReadouts } from "./readouts.js";
import { drawRisk } from "./risk.js";
import { RunPanel } from "./run.js";
import { DEFAULTS, problemOf, tuningOf } from "./state.js";

/** Browsers limit how often a page may change its URL. */
const URL_DELAY_MILLISECONDS = 150;

/** @type {Setup | undefined} */
let setup;
let state = DEFAULTS;
/** @type {Measures | undefined} */
let measures;
/** @type {Measures | undefined} */
let rival;
let urlTimer = 0;
/** Whether the next run is shown step by step. A slider's is drawn whole, to keep up with the hand. */
let play = false;

/** @type {ReturnType<typeof buildControls> | undefined} They are built once the server has answered. */
let showControls;
const showReadouts = buildReadouts();
const frontierPanel = new FrontierPanel(change);
const runPanel = new RunPanel();

const measuresChannel = new Channel(find("main"), (message) => {
  measures = rival = undefined;
  drawMeasures();
  tell({ tuning: `There are no numbers for this choice: ${message}` });
  requestRun();
  requestFrontiers();
});
const frontierChannel = new Channel(find("#frontier"), (message) =>
  frontierPanel.clear(`The frontiers could not be found: ${message}`),
);
const runChannel = new Channel(find("#run"), (message) => runPanel.clear(`There is no run: ${message}`));

function drawMeasures() {
  showControls?.(state, measures);
  showReadouts(measures, rival);
  tell({
    unstable:
      measures && !measures.stable
        ? `This tuning is unstable: its rate is ${shown(measures.readouts.rate)}, and only a rate below 1 converges.`
        : "",
    rival: rival ? `The small figures are those of ${state.against}.` : "",
  });
  frontierPanel.drawRing(measures?.standing, state.family);
  for (const panel of ["#gain", "#risk"]) find(panel).classList.toggle("void", !measures);
  if (!measures) return;
  drawGain(measures, rival, state.against);
  drawRisk(measures, rival, state.against);
}

function requestMeasures() {
  const { variance, theta, against } = state;
  const own = { ...tuningOf(state), variance, theta };
  const other = against && { ...problemOf(state), tuning: against, variance, theta };
  measuresChannel.request([own, other], async (isStale) => {
    const answers = await Promise.all([ask("tuning", own), other ? ask("tuning", other) : undefined]);
    [measures, rival] = /** @type {[Measures, Measures | undefined]} */ (answers);
    if (state.tuning && !isStale()) state = { ...state, ...measures.sliders };
    tell({ tuning: "" });
    drawMeasures();
    // The slower panels come second, so that they take no time from the readouts.
    requestRun();
    requestFrontiers();
  });
}

function requestFrontiers() {
  const problem = problemOf(state);
  const { measure } = state;
  frontierChannel.request([problem, measure], async (isStale) => {
    const marks = /** @type {Mark[]} */ (await ask("marks", problem));
    /** @type {Record<string, Stop[]>} */
    const frontiers = {};
    for (const family of Object.keys(FAMILIES)) {
      frontiers[family] = /** @type {Stop[]} */ (await ask("frontier", { ...problem, family, measure }));
      if (isStale()) return;
    }
    frontierPanel.drawLandscape({ measure, marks, frontiers });
    frontierPanel.drawRing(measures?.standing, state.family);
  });
}

function requestRun() {
  const query = { ...tuningOf(state), noise: state.noise, variance: state.variance, seed: state.seed };
  runChannel.request(query, async () => {
    runPanel.draw(/** @type {Run} */ (await ask("run", query)), play);
  });
}

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...("tuning" in changes ? { own: {} } : {}), ...changes };
  tell({ link: "", copy: "" });
  play = Boolean(changes.tuning) || "noise" in changes || "seed" in changes;
  requestMeasures();
  if (!measuresChannel.busy) {
    // A walk or a link that names the tuning which is already shown brings no numbers for it.
    if (state.tuning) state = { ...state, ...measures?.sliders };
    requestRun();
    requestFrontiers();
  }
  showControls?.(state, measures);
  clearTimeout(urlTimer);
  urlTimer = window.setTimeout(() => history.replaceState(null, "", toHash(state)), URL_DELAY_MILLISECONDS);
}

function openLink() {
  if (!setup) return;
  const { state: linked, unused } = fromHash(location.hash, setup);
  change(linked);
  if (unused.length > 0) tell({ link: `This part of the link could not be used: ${unused.join(", ")}.` });
}

/**
 * Shows another run of the script. The reader's choices stay where the script still has them, but
 * its own parameters go back to its values, or an edit of one would have no effect.
 *
 * @param {Setup} next
 */
function openEdition(next) {
  const { state: kept, unused } = fromHash(toHash({ ...state, own: {} }), next);
  const lost = [...unused, ...Object.entries(state.own).map(([name, value]) => `${name} = ${value}`)];
  const newProblem = next.problems.find(({ name }) => !setup?.problems.some((problem) => problem.name === name));
  const needsProblem = state.problem !== kept.problem || setup?.problems.length === 0;
  const problem = needsProblem ? ((newProblem ?? next.problems[0])?.name ?? "") : kept.problem;
  measures = rival = undefined;
  drawMeasures();
  frontierPanel.clear("");
  runPanel.clear("");
  change({ ...kept, problem });
  requestRun();
  requestFrontiers();
  if (lost.length > 0) tell({ link: `The script has changed, so the page no longer has ${lost.join(", ")}.` });
}

/** @param {Setup} next */
function showSetup(next) {
  const earlier = next.script
    ? `These numbers are from the last version of ${next.script} that ran.`
    : "These numbers are not from your script, which has not yet run to its end.";
  tell({
    server: "",
    script: next.error && `${earlier} It now has an error:`,
    error: next.error,
    running: next.running ? `${earlier} It is running again…` : "",
  });
  const first = !setup;
  if (next.edition !== setup?.edition) {
    showControls ??= buildControls(next.limits, () => state, change);
    showOffers(next);
    if (!first) openEdition(next);
  }
  setup = next;
  if (first) openLink();
  for (const channel of [measuresChannel, runChannel, frontierChannel]) channel.retry();
}

/** @param {string} reason */
function showLoss(reason) {
  const command = setup?.command ?? "mom playground";
  tell({ server: `The page cannot follow changes: ${reason}. If it has stopped, start it again with \`${command}\`.` });
}

for (const language of /** @type {const} */ (["mom", "torch"])) {
  find(`#copy-${language}`).addEventListener("click", () => {
    const query = { ...tuningOf(state), against: state.against, variance: state.variance, theta: state.theta };
    copyAs(language, query).catch((/** @type {Error} */ error) =>
      tell({ copy: `Nothing was copied: ${error.message}` }),
    );
  });
}
find("#replay").addEventListener("click", () => change({ seed: state.seed + 1 }));
addEventListener("hashchange", openLink);
watchSizes(() => {
  frontierPanel.drawLandscape();
  runPanel.draw();
  drawMeasures();
});
void follow(showSetup, showLoss);
