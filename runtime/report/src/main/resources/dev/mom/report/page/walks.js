/** @import {State} from "./state.js" */

/** @type {Record<string, {title: string, story: string, state: Partial<State>}>} */
export const WALKS = {
  rivals: {
    title: "RS-HB against Nesterov",
    story:
      "Both keep the worst case at its floor, and robustly stable heavy ball is the faster. It pays on average: " +
      "its steep direction has a bump at π/2 in panel A, where Nesterov’s, drawn pale, is flat.",
    state: { tuning: "rs_hb", against: "nesterov" },
  },
  polyak: {
    title: "Polyak’s fragility",
    story:
      "Polyak’s tuning is the fastest there is, but an error that flips sign at every step costs it κ times the " +
      "floor. Panel D plays that error, and the wall is so near that the risk at θ = 2 is infinite.",
    state: { tuning: "polyak", against: "rs_hb", noise: "worst" },
  },
  frontier: {
    title: "Along a frontier",
    story:
      "Drag the ring in panel B along the orange curve, and the sliders follow the quietest heavy ball of each " +
      "speed. Slowing down buys a lot at first, and pulling the ring onto the green curve shows what a free ν adds.",
    state: { tuning: "polyak", measure: "average" },
  },
  wall: {
    title: "Find the wall",
    story:
      "Push θ toward the red stop, and the line d / θ in panel A comes down until it touches the highest gain. " +
      "The risk is still finite right at the wall, and infinite one step beyond it.",
    state: { tuning: "rs_hb", theta: 3.6, measure: "risk" },
  },
  resonance: {
    title: "The interior resonance",
    story:
      "With α L = 1 and β = 0.95 the roots sit near the circle, and the worst error is neither constant nor " +
      "alternating but a wave in between. Lower β, and the peaks sink to the floor while the method gets faster.",
    state: { tuning: "", step: 1, beta: 0.95, nu: 0, family: "heavy_ball", noise: "worst" },
  },
};
