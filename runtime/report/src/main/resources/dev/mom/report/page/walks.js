/** @import {State} from "./state.js" */

/** @param {State} state */
const onRavine = ({ problem, kappa }) => problem === "" && kappa === 100;

/**
 * A walk's story is true of the states for which it `holds`.
 *
 * @type {Record<string, {title: string, story: string, state: Partial<State>, holds: (state: State) => boolean}>}
 */
export const WALKS = {
  rivals: {
    title: "RS-HB against Nesterov",
    story:
      "Both keep the worst case at its floor, and robustly stable heavy ball is the faster. It pays on average: " +
      "its steep direction has a bump at π/2 in panel A, where Nesterov’s, drawn pale, is flat.",
    state: { tuning: "rs_hb", against: "nesterov" },
    holds: (state) => onRavine(state) && state.tuning === "rs_hb" && state.against === "nesterov",
  },
  polyak: {
    title: "Polyak’s fragility",
    story:
      "Polyak’s tuning is the fastest there is, but an error that flips sign at every step costs it κ times the " +
      "floor. Panel D plays that error, and the wall is so near that the risk at θ = 2 is infinite.",
    state: { tuning: "polyak", against: "rs_hb", noise: "worst" },
    holds: (state) => onRavine(state) && state.tuning === "polyak" && state.noise === "worst",
  },
  frontier: {
    title: "Along a frontier",
    story:
      "Drag the ring in panel B along the orange curve, and the sliders follow the quietest heavy ball of each " +
      "speed. Slowing down buys a lot at first, and pulling the ring onto the green curve shows what a free ν adds.",
    state: { tuning: "polyak", measure: "average" },
    holds: (state) => onRavine(state) && ["polyak", ""].includes(state.tuning) && state.measure === "average",
  },
  wall: {
    title: "Find the wall",
    story:
      "Push θ toward the red stop, and the line d / θ in panel A comes down until it touches the highest gain. " +
      "The risk is still finite right at the wall, and infinite one step beyond it.",
    state: { tuning: "rs_hb", theta: 3.6, measure: "risk" },
    holds: (state) => state.tuning === "rs_hb",
  },
  resonance: {
    title: "The interior resonance",
    story:
      "With α L = 1 and β = 0.95 the roots sit near the circle, and the worst error is neither constant nor " +
      "alternating but a wave in between. Lower β, and the peaks sink. The method gets faster too, down to " +
      "β = 0.81, and below that it slows again.",
    state: { tuning: "", step: 1, beta: 0.95, nu: 0, family: "heavy_ball", noise: "worst" },
    holds: (state) => onRavine(state) && state.tuning === "" && state.step === 1 && state.nu === 0 && state.beta < 1,
  },
};

/** @param {State} state */
export function storyOf(state) {
  const walk = WALKS[state.walk];
  if (!walk) return "";
  return walk.holds(state) ? walk.story : "You have left this walk. Press its title to start it again.";
}
