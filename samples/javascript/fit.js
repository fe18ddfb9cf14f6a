// Fits a decay curve whose loss is written in JavaScript: mom run samples/javascript/fit.js

const times = [0, 0.5, 1, 1.5, 2, 3];
const readings = times.map((t) => 2 * Math.exp(-0.7 * t));

/**
 * The mean of a term over the readings.
 * @param {readonly number[]} x the curve's height and rate
 * @param {(error: number, decay: number, t: number) => number} term
 * @returns {number}
 */
function mean([height, rate], term) {
  const terms = times.map((t, i) => {
    const decay = Math.exp(-rate * t);
    return term(height * decay - readings[i], decay, t);
  });
  return terms.reduce((a, b) => a + b) / terms.length;
}

/** @type {(x: readonly number[]) => number} */
const f = (x) => mean(x, (error) => error ** 2 / 2);

/** @type {(x: readonly number[]) => number[]} */
const grad = (x) => [
  mean(x, (error, decay) => error * decay),
  mean(x, (error, decay, t) => -error * x[0] * t * decay),
];

const problem = mom.objective({ f, grad, start: [1, 1] });

for (const tuning of [mom.gd(0.5), mom.heavy_ball({ alpha: 0.5, beta: 0.5 })]) {
  const result = mom.run(problem, tuning, { tol: 1e-10 });
  console.log(`${tuning}: ${result.status} at ${result.x} after ${result.steps} steps`);
  if (Math.hypot(result.x[0] - 2, result.x[1] - 0.7) > 1e-8) {
    throw new Error("the fit missed the curve that made the readings");
  }
}
