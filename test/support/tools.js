import { vi } from 'vitest';
import { scripted } from './conversation.js';

export const tool = (name, run = () => 'ok', fields = {}) => ({
  name,
  description: `Does ${name}`,
  parameters: { type: 'object' },
  needsApproval: false,
  run: vi.fn(run),
  ...fields,
});

export const callTo = (name, fields) => ({ type: 'tool', id: 'c1', name, state: 'running', input: {}, ...fields });

/** A script that calls this tool once in each turn, and then answers. */
export const callingOnce =
  (name, fields) =>
  ({ steps }) =>
    steps.length === 0 ? callTo(name, fields) : 'Done.';

export const calling = (name, fields) => scripted(callingOnce(name, fields));

export const offered = ({ tools }) => tools.map(({ name }) => name);
