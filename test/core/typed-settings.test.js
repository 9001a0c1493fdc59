import { expect, it } from 'vitest';
import { markedTypists, noteTypist, settingsTypedBy } from '../../src/core/typed-settings.js';

const headWith = (ada, typists) => ({ agents: [{ id: 'ada', ...ada }], seed: { agents: [] }, typists });
const valuesOf = (head, personId) => settingsTypedBy(head, personId).map(({ value }) => value);

function type(head, personId, profile) {
  noteTypist({ head, stamp: { actor: { id: personId } } }, { agentId: 'ada' }, profile);
  head.agents = [{ ...head.agents[0], ...profile }];
}

it('a typist who was stored without a mark keeps their text, and gets no other', () => {
  const head = headWith({ description: 'Ann’s' }, [{ agentId: 'ada', field: 'description', personId: 'ann' }]);
  expect(valuesOf(head, 'ann')).toEqual(['Ann’s']);
  expect(valuesOf(headWith({ description: 'Imported' }, markedTypists(head)), 'ann')).toEqual([]);
  type(head, 'bob', { description: 'Bob’s' });
  expect([valuesOf(head, 'ann'), valuesOf(head, 'bob')]).toEqual([[], ['Bob’s']]);
});

it('a text that someone else types again is theirs', () => {
  const head = headWith({});
  type(head, 'ann', { description: 'Same' });
  type(head, 'bob', { description: 'Other' });
  type(head, 'bob', { description: 'Same' });
  expect([valuesOf(head, 'ann'), valuesOf(head, 'bob')]).toEqual([[], ['Same']]);
});

it('however much is typed, the head stays small and knows who typed what still holds', () => {
  const head = headWith({});
  type(head, 'ann', { avatar: 'A' });
  for (let index = 0; index < 300; index++) type(head, 'bob', { description: `Try ${index}` });
  expect(head.typists.length).toBeLessThan(110);
  expect([valuesOf(head, 'ann'), valuesOf(head, 'bob')]).toEqual([['A'], ['Try 299']]);
});
