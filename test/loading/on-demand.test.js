import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { OnDemand } from '../../src/loading/index.js';

const MODULE = { answer: 42 };

function failingTimes(count) {
  const fetchFile = vi.fn(async () => {
    if (fetchFile.mock.calls.length <= count) throw new TypeError('Failed to fetch dynamically imported module');
    return MODULE;
  });
  return { code: new OnDemand(fetchFile), fetchFile };
}

beforeEach(
  () =>
    void vi
      .useFakeTimers()
      .spyOn(console, 'warn')
      .mockImplementation(() => {}),
);
afterEach(() => void vi.useRealTimers().restoreAllMocks());

it('fetches a file once for all who ask, and lets them go on in order', async () => {
  const { code, fetchFile } = failingTimes(0);
  const order = [];
  await Promise.all(['first', 'second'].map((name) => code.require().then(() => order.push(name))));
  expect([order, fetchFile.mock.calls.length]).toEqual([['first', 'second'], 1]);
});

it('an action outlasts a dropped request', async () => {
  const required = failingTimes(2).code.require();
  await vi.runAllTimersAsync();
  expect(await required).toBe(MODULE);
});

it('an action whose file stays away fails in our words, and the next one tries again', async () => {
  const { code } = failingTimes(3);
  const failure = code.require().catch((error) => error);
  await vi.runAllTimersAsync();
  expect(await failure).toMatchObject({ problem: { code: 'code-not-loaded' }, cause: expect.any(TypeError) });
  expect(await code.require()).toBe(MODULE);
});

it('a view is drawn without its file, and again when that comes after all', async () => {
  const { code } = failingTimes(4);
  const drawn = [];
  const draw = () => drawn.push(code.need(draw) ?? (code.failed ? 'without' : 'waiting'));
  draw();
  await vi.runAllTimersAsync();
  expect(drawn).toEqual(['waiting', 'without', MODULE]);
});

it('stops asking for a file that is gone', async () => {
  const { code, fetchFile } = failingTimes(Infinity);
  const draw = () => code.need(draw);
  draw();
  await vi.runAllTimersAsync();
  draw();
  expect([fetchFile.mock.calls.length, console.warn.mock.calls.length]).toEqual([10, 1]);
});
