// Checked against `mom doc --typescript`, and never run.

const ravine = mom.quadratic({ mu: 1, L: 100 });
const best = mom.design(mom.gmm, ravine, {
  minimize: (a) => a.efold,
  subject_to: [[(a) => a.h2_squared, "<=", 0.05]],
  vary: { beta: [0, 1] },
});
mom.analyze(ravine, best, { noise: mom.gaussian() }).risk({ theta: 2 });
mom.compare(ravine, [best, mom.polyak]).map((row) => row.efold);
mom.tune(ravine, ({ lr }) => mom.gd((k) => lr / (k + 1)), { vary: { lr: [0.01, 1] } }).why;
mom.guarantee({ class: mom.smooth(0, 1), tuning: mom.gd(1), steps: 3 }).bound;
mom.save(mom.panels([mom.plot([1, 2])], { width: "6in" }), "figure.pdf");

// @ts-expect-error: a misspelt function
mom.analize(ravine, best);
// @ts-expect-error: a misspelt argument
mom.run(ravine, best, { step: 3 });
// @ts-expect-error: the arguments are swapped
mom.analyze(best, ravine);
// @ts-expect-error: `steps` is missing
mom.guarantee(ravine, best);
// @ts-expect-error: a constraint needs its two sides
mom.design(mom.gd, ravine, { minimize: "efold", subject_to: [() => true] });
