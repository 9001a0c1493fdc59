import { expect, it } from 'vitest';
import { faultsIn } from '../../src/store/schema-check/index.js';

it.each([
  [String.raw`^\d{3}\-\d{4}$`, '555-0100', '5550100'],
  [String.raw`^[\w-.]+\@[.-\w]+$`, 'a-b.c@d-e.org', 'a,b@d.org'],
  [String.raw`^\#\ \_\"$`, '# _"', '#_"'],
  [String.raw`^[a\-z]$`, '-', 'b'],
  [String.raw`^\\d-[a-c]\.\p{L}$`, String.raw`\d-b.é`, '1-b.é'],
])('reads the pattern %s as its author meant it', (pattern, fitting, unfit) => {
  const schema = { type: 'object', properties: { pattern: { type: 'string', pattern } } };
  expect(faultsIn({ pattern: fitting }, schema)).toBeUndefined();
  expect(faultsIn({ pattern: unfit }, schema)).toMatch(/does not match/);
});
