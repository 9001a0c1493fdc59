import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { internalNames } from '../../scripts/internal-names.js';
import { renameProperties } from '../../scripts/shorten-names.js';

const FILES = {
  'index.ts': `
    import { save } from './save.js';
    interface Offered { nested: { offeredDeep: number }[]; listen(to: (event: { offeredEvent: 1 }) => void): void }
    export function start(options: { offeredOption: number }, key: 'first'): Offered[] {
      const own = { hiddenData: options.offeredOption, hiddenMethod() {}, inString: 1, inTemplate: 1, bubbles: true };
      const { hiddenData } = own;
      const table = { byKey: 1, first: 2 };
      const parcel = { payload: { sentAway: 1 } };
      const carry = (_: { payload: unknown }) => {};
      carry(parcel);
      Object.keys({ listed: 1 });
      (window as unknown as { fromOutside: 1 }).fromOutside;
      save({ savedField: hiddenData });
      'inString' in own && \`<a .inTemplate=\${table[key]}>\`;
      return [];
    }`,
  'save.ts': `
    const write = <Value>(value: Value) => JSON.stringify(value);
    class Saver { hiddenCount = 0; }
    export const save = (record: { savedField: number }) => write(record) + new Saver().hiddenCount;`,
};

it('only names that nothing outside the package can see are shortened', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'names-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  expect(internalNames([join(folder, 'index.ts')]).internal.sort()).toEqual([
    'hiddenCount',
    'hiddenData',
    'hiddenMethod',
    'payload',
  ]);
}, 60_000);

it('a renamed property is the same one in literals, patterns, classes and exports', async () => {
  const code = `
    export const total = 2;
    class Sum { extra = 1; add({ total, extra = 4 }) { return total + extra + this?.extra; } }
    export default new Sum().add({ total });`;
  const renamed = renameProperties(code, new Map(Object.entries({ total: 'a', extra: 'b', add: 'c' })));
  expect({ ...(await import(`data:text/javascript,${encodeURIComponent(renamed)}`)) }).toEqual({ a: 2, default: 7 });
  expect(renamed).not.toContain('add');
});
