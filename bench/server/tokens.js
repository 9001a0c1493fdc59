import { now } from './client.js';

/** One timer serves all the tokens that are due in the same millisecond, so that the mock costs little. */
const ticks = new Map();

function until(time) {
  const tick = Math.ceil(time);
  if (!ticks.has(tick)) {
    const arrive = (resolve) =>
      now() < tick ? setTimeout(arrive, tick - now(), resolve) : resolve(ticks.delete(tick));
    ticks.set(tick, new Promise((resolve) => setTimeout(arrive, tick - now(), resolve)));
  }
  return ticks.get(tick);
}

/** For a text that ends in "100 50": 100 tokens, one every 50 ms. */
export async function* tokens(text) {
  const [count, interval] = text.split(' ').slice(-2).map(Number);
  const start = now();
  for (let index = 0; index < count; index++) {
    // A token carries the time at which it was due, so a busy event loop counts as delay.
    const due = start + index * interval;
    if (due > now()) await until(due);
    yield `${index}@${due.toFixed(1)} `;
  }
}
