/** @import {Measures, Own, Setup} from "./api.js" */
/** @import {State} from "./state.js" */

import { find, html, say } from "./dom.js";
import { buildOwnSliders } from "./own.js";
import { Slider } from "./slider.js";
import { CHOICES, DEFAULTS, retuned } from "./state.js";
import { storyOf, WALKS } from "./walks.js";

/**
 * Builds the controls.
 *
 * @param {Setup["limits"]} limits
 * @param {() => State} current
 * @param {(change: Partial<State>) => void} change
 * @returns {(state: State, measures: Measures | undefined) => void} what brings them up to date
 */
export function buildControls(limits, current, change) {
  /** @param {Parameters<typeof retuned>[1]} move */
  const retune = (move) => change(retuned(current(), move));
  /**
   * @param {string} id
   * @param {[string, string]} label
   * @param {import("./slider.js").Scale} scale
   * @param {(move: Record<string, number>) => void} apply
   */
  const slider = (id, label, scale, apply) =>
    new Slider(id, label, scale, limits[id], (value) => apply({ [id]: value }));

  const step = slider("step", ["Step size", "α L"], d3.scaleSqrt([0, 4], [0, 1]), retune);
  const beta = slider("beta", ["Momentum", "β"], d3.scaleLinear([0, 1], [0, 1]), retune);
  const nu = slider("nu", ["Look-ahead", "ν"], d3.scaleSymlog([0, 100], [0, 1]).constant(0.2), retune);
  const kappa = slider("kappa", ["Condition number", "κ"], d3.scaleLog([1, 1e4], [0, 1]), change);
  const variance = slider("variance", ["Noise level", "σ²"], d3.scaleLog([0.01, 100], [0, 1]), change);
  const theta = slider("theta", ["Risk aversion", "θ"], d3.scaleSqrt([0, 5], [0, 1]), change);

  const showOwn = buildOwnSliders(limits.own, (name, value) => change({ own: { ...current().own, [name]: value } }));
  /** @type {Own | undefined} Kept when the engine refuses a value, so that its slider can go back. */
  let own;

  onPress("#tunings", (tuning) => change({ tuning }));
  const walks = Object.entries(WALKS).map(([value, { title }]) => html("button", { type: "button", value }, title));
  find("#walks").append(...walks.map((button) => html("li", {}, button)));
  onPress("#walks", (walk) => {
    const closes = walk === current().walk && WALKS[walk].holds(current());
    change(closes ? { walk: "", against: "" } : { ...DEFAULTS, ...WALKS[walk].state, walk });
  });
  const radios = [
    ...choice("family", (family) => retune({ family })),
    ...choice("measure", (measure) => change({ measure })),
    ...choice("noise", (noise) => change({ noise })),
  ];
  const problem = menu("#problem");
  problem.addEventListener("change", () => change({ problem: problem.value }));
  const against = menu("#against");
  against.addEventListener("change", () => change({ against: against.value }));

  return (state, measures) => {
    if (measures) own = measures.own;
    showOwn(own?.tuning === state.tuning ? own : undefined, state.own);
    // A move of one of the three would otherwise take the other two from an earlier tuning.
    const unknown = state.tuning !== "" && !measures?.sliders;
    step.show(unknown ? NaN : state.step, unknown);
    beta.show(unknown ? NaN : state.beta, unknown);
    nu.show(unknown ? NaN : state.nu, unknown);
    kappa.show(state.problem ? (measures?.kappa ?? NaN) : state.kappa, state.problem !== "");
    variance.show(state.variance);
    if (measures) {
      theta.scale.domain([0, 1.25 * measures.farthest_wall]);
      theta.showStop(measures.readouts.wall);
    }
    theta.show(state.theta);
    problem.value = state.problem;
    against.value = state.against;
    for (const button of find("#tunings").querySelectorAll("button"))
      button.setAttribute("aria-pressed", String(button.value === state.tuning));
    for (const button of walks) button.setAttribute("aria-pressed", String(button.value === state.walk));
    const chosen = unknown ? { ...state, family: "" } : state;
    for (const radio of radios) radio.checked = radio.value === chosen[/** @type {keyof State} */ (radio.name)];
    for (const radio of radios) radio.disabled = unknown && radio.name === "family";
    say(find("#story"), storyOf(state));
  };
}

/**
 * Shows what one run of the script offers.
 *
 * @param {Setup} setup
 */
export function showOffers({ script, problems, tunings, left_out }) {
  say(find("#script"), script && `· ${script}`);
  find("#tunings").replaceChildren(...tunings.map((value) => html("button", { type: "button", value }, value)));
  find("#left-out").replaceChildren(...left_out.map((note) => html("li", {}, note)));
  menu("#against").replaceChildren(new Option("nothing", ""), ...tunings.map((name) => new Option(name)));
  menu("#problem").replaceChildren(
    ...problems.map(({ name, local }) => new Option(local ? `${name}, near its minimum` : name, name)),
    new Option("Q = diag(1, κ)", ""),
  );
  menu("#problem").hidden = problems.length === 0;
}

/** @param {string} selector */
function menu(selector) {
  return /** @type {HTMLSelectElement} */ (find(selector));
}

/**
 * @param {string} group
 * @param {(value: string) => void} act gets the value of the group's button
 */
function onPress(group, act) {
  find(group).addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && act(target.value));
}

/**
 * @param {string} name
 * @param {(value: string) => void} onPick
 */
function choice(name, onPick) {
  return Object.entries(CHOICES[name]).map(([value, label]) => {
    const radio = html("input", { type: "radio", name, value });
    radio.addEventListener("change", () => onPick(value));
    find(`#${name}`).append(html("label", {}, radio, label));
    return radio;
  });
}
