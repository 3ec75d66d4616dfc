// Small states, and a host whose answers the test gives by hand.

export const VIEW = { range: [-4, 4, -3, 3], title: "", present: false, controls: ["C"] };

export const scene = (...points) => ({ data: { points, classes: ["a", "b"] }, learner: { C: 1 }, view: VIEW });
export const lesson = (step, ...points) => ({ scene: scene(...points), step });

/** A function that notes each call in `calls`, with the means to settle its promise. */
export function byHand() {
  const ask = (question) => new Promise((resolve, reject) => ask.calls.push({ question, resolve, reject }));
  return Object.assign(ask, { calls: [] });
}

/** Lets every promise that can settle do so. */
export async function settled() {
  for (let i = 0; i < 20; i++) await null;
}
