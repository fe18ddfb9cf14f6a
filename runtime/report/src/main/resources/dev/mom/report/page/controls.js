/** @import {Measures, Setup} from "./api.js" */
/** @import {State} from "./state.js" */

import { find, html, say } from "./dom.js";
import { Slider } from "./slider.js";
import { CHOICES, DEFAULTS, retuned } from "./state.js";
import { WALKS } from "./walks.js";

/**
 * Builds the controls.
 *
 * @param {Setup} setup
 * @param {() => State} current
 * @param {(change: Partial<State>) => void} change
 * @returns {(state: State, measures: Measures | undefined) => void} what brings them up to date
 */
export function buildControls(setup, current, change) {
  /** @param {Parameters<typeof retuned>[1]} move */
  const retune = (move) => change(retuned(current(), move));
  /**
   * @param {string} id
   * @param {[string, string]} label
   * @param {import("./slider.js").Scale} scale
   * @param {(move: Record<string, number>) => void} apply
   */
  const slider = (id, label, scale, apply) =>
    new Slider(id, label, scale, setup.limits[id], (value) => apply({ [id]: value }));

  const step = slider("step", ["Step size", "α L"], d3.scaleSqrt([0, 4], [0, 1]), retune);
  const beta = slider("beta", ["Momentum", "β"], d3.scaleLinear([0, 1], [0, 1]), retune);
  const nu = slider("nu", ["Look-ahead", "ν"], d3.scaleSymlog([0, 100], [0, 1]).constant(0.2), retune);
  const kappa = slider("kappa", ["Condition number", "κ"], d3.scaleLog([1, 1e4], [0, 1]), change);
  const variance = slider("variance", ["Noise level", "σ²"], d3.scaleLog([0.01, 100], [0, 1]), change);
  const theta = slider("theta", ["Risk aversion", "θ"], d3.scaleSqrt([0, 5], [0, 1]), change);

  const tunings = toggles(
    setup.tunings,
    (name) => name,
    (tuning) => change({ tuning }),
  );
  find("#tunings").append(...tunings);
  const walks = toggles(
    Object.keys(WALKS),
    (walk) => WALKS[walk].title,
    (walk) => change(walk === current().walk ? { walk: "", against: "" } : { ...DEFAULTS, ...WALKS[walk].state, walk }),
  );
  find("#walks").append(...walks.map((button) => html("li", {}, button)));
  const radios = [
    ...choice("family", (family) => retune({ family })),
    ...choice("measure", (measure) => change({ measure })),
    ...choice("noise", (noise) => change({ noise })),
  ];
  const problem = problemMenu(setup, (name) => change({ problem: name, walk: "" }));

  return (state, measures) => {
    const outsideFamily = state.tuning !== "" && !measures?.sliders;
    step.show(outsideFamily ? NaN : state.step);
    beta.show(outsideFamily ? NaN : state.beta);
    nu.show(outsideFamily ? NaN : state.nu);
    kappa.show(state.problem ? (measures?.kappa ?? NaN) : state.kappa, state.problem !== "");
    variance.show(state.variance);
    if (measures) {
      theta.scale.domain([0, 1.25 * measures.farthest_wall]);
      theta.showStop(measures.readouts.wall);
    }
    theta.show(state.theta);
    problem.value = state.problem;
    for (const button of tunings) button.setAttribute("aria-pressed", String(button.value === state.tuning));
    for (const button of walks) button.setAttribute("aria-pressed", String(button.value === state.walk));
    const chosen = outsideFamily ? { ...state, family: "" } : state;
    for (const radio of radios) radio.checked = radio.value === chosen[/** @type {keyof State} */ (radio.name)];
    say(find("#story"), WALKS[state.walk]?.story ?? "");
  };
}

/**
 * @param {string[]} values
 * @param {(value: string) => string} label
 * @param {(value: string) => void} onPress
 */
function toggles(values, label, onPress) {
  return values.map((value) => {
    const button = html("button", { type: "button", value }, label(value));
    button.addEventListener("click", () => onPress(value));
    return button;
  });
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

/**
 * @param {Setup} setup
 * @param {(name: string) => void} onPick
 */
function problemMenu({ problems }, onPick) {
  const menu = /** @type {HTMLSelectElement} */ (find("#problem"));
  for (const { name, local } of problems) menu.add(new Option(local ? `${name}, near its minimum` : name, name));
  menu.add(new Option("Q = diag(1, κ)", ""));
  menu.hidden = problems.length === 0;
  menu.addEventListener("change", () => onPick(menu.value));
  return menu;
}
