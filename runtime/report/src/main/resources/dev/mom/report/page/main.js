/** Joins the state, the engine's answers and the panels. */

/** @import {Mark, Measures, Run, Setup, Stop} from "./api.js" */
/** @import {State} from "./state.js" */

import { ask, Channel } from "./api.js";
import { buildControls } from "./controls.js";
import { copyAs } from "./copy.js";
import { find, say } from "./dom.js";
import { shown } from "./format.js";
import { FAMILIES, FrontierPanel } from "./frontier.js";
import { drawGain } from "./gain.js";
import { watchSizes } from "./plot.js";
import { buildReadouts } from "./readouts.js";
import { drawRisk } from "./risk.js";
import { RunPanel } from "./run.js";
import { DEFAULTS, fromHash, problemOf, toHash, tuningOf } from "./state.js";
import { WALKS } from "./walks.js";

/** Browsers limit how often a page may change its URL. */
const URL_DELAY_MILLISECONDS = 150;

const setup = /** @type {Setup} */ (await ask("setup"));
let state = DEFAULTS;
/** @type {Measures | undefined} */
let measures;
/** @type {Measures | undefined} */
let rival;
let complaint = "";
let urlTimer = 0;
/** Whether the next run is shown step by step. A slider's is drawn whole, to keep up with the hand. */
let play = false;

const showControls = buildControls(setup, () => state, change);
const showReadouts = buildReadouts();
const frontierPanel = new FrontierPanel(change);
const runPanel = new RunPanel();

const measuresChannel = new Channel(find("main"), (message) => {
  measures = rival = undefined;
  drawMeasures();
  complain(message);
  requestFrontiers();
});
const frontierChannel = new Channel(find("#frontier"), (message) => {
  frontierPanel.drawLandscape({ measure: state.measure, marks: [], frontiers: {} });
  say(find("#frontier .remark"), `The frontiers could not be found: ${message}`);
});
const runChannel = new Channel(find("#run"), complain);

/** @param {string} message */
function complain(message) {
  complaint = message;
  showNotice();
}

function showNotice() {
  const unstable =
    measures && !measures.stable
      ? `This tuning is unstable: its rate is ${shown(measures.readouts.rate)}, and only a rate below 1 converges.`
      : "";
  const beside = rival ? `The small figures are those of ${state.against}.` : "";
  const notice = find("#notice");
  say(notice, complaint || unstable || beside);
  notice.classList.toggle("alarm", Boolean(complaint || unstable));
}

function drawMeasures() {
  showControls(state, measures);
  showReadouts(measures, rival);
  showNotice();
  frontierPanel.drawRing(measures?.standing, state.family);
  find(".panels").classList.toggle("void", !measures);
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
  runChannel.request(query, async () => runPanel.draw(/** @type {Run} */ (await ask("run", query)), play));
}

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...changes };
  complaint = "";
  play = Boolean(changes.tuning) || "noise" in changes || "seed" in changes;
  requestMeasures();
  if (!measuresChannel.busy) {
    // A walk or a link that names the tuning which is already shown brings no numbers for it.
    if (state.tuning) state = { ...state, ...measures?.sliders };
    requestRun();
    requestFrontiers();
  }
  showControls(state, measures);
  showNotice();
  clearTimeout(urlTimer);
  urlTimer = window.setTimeout(() => history.replaceState(null, "", toHash(state)), URL_DELAY_MILLISECONDS);
}

function openLink() {
  const link = fromHash(location.hash, setup, Object.keys(WALKS));
  change(link.state);
  complain(link.complaint);
}

for (const language of /** @type {const} */ (["mom", "torch"])) {
  find(`#copy-${language}`).addEventListener("click", () => {
    const query = { ...tuningOf(state), variance: state.variance, theta: state.theta };
    copyAs(language, query).catch((/** @type {Error} */ error) => complain(error.message));
  });
}
find("#replay").addEventListener("click", () => change({ seed: state.seed + 1 }));
say(find("#script"), setup.script && `· ${setup.script}`);
addEventListener("hashchange", openLink);
watchSizes(() => {
  frontierPanel.drawLandscape();
  runPanel.draw();
  drawMeasures();
});
openLink();
