import type { Meta, StoryObj } from '@storybook/web-components-vite';
import type { Adapter } from '../src/index.js';
import { metered } from './support/backends.js';
import { press, sees, seesRepliesBy, send } from './support/play.js';
import { WIDGET } from './support/render.js';
import { QUESTION } from './support/samples.js';
import { storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Modes' } satisfies Meta;

const handingOff: Adapter = {
  async *respond({ agent }) {
    yield { type: 'text', text: `@${agent.name === 'Cyrus' ? 'Brook' : 'Cyrus'}, what do you make of it?` };
  },
};

/** The moderator's question comes as a task. It is answered with the last name on offer. */
const moderating: Adapter = {
  async *respond(turn, context) {
    if (!turn.task) return yield* metered.respond(turn, context);
    yield { type: 'text', text: turn.agents.findLast(({ name }) => turn.task?.includes(name))?.name ?? '' };
  },
};

export const RoundRobin: StoryObj = {
  args: { mode: 'round-robin' },
  loaders: storeWith(),
  async play() {
    await send(QUESTION);
    await seesRepliesBy('Ada');
    await press('send');
    await seesRepliesBy('Ada', 'Brook');
  },
};

export const EveryoneAnswers: StoryObj = {
  args: { replies: 'round' },
  loaders: storeWith(),
  async play() {
    await send(QUESTION);
    await seesRepliesBy('Ada', 'Brook', 'Cyrus');
  },
};

export const Manual: StoryObj = {
  args: { mode: 'manual' },
  loaders: storeWith(),
  async play() {
    await press('agent', 'Cyrus');
    await send(QUESTION);
    await seesRepliesBy('Ada', 'Cyrus');
  },
};

export const Handoff: StoryObj = {
  args: { mode: 'handoff' },
  loaders: storeWith({ adapter: handingOff }),
  async play() {
    await send(QUESTION);
    await seesRepliesBy('Ada');
    await sees('agent next', 'Cyrus');
  },
};

export const Moderated: StoryObj = {
  args: { mode: 'moderated' },
  loaders: storeWith({ adapter: moderating }),
  async play() {
    await send(QUESTION);
    await seesRepliesBy('Cyrus');
  },
};

export const Council: StoryObj = {
  args: { mode: 'council' },
  loaders: storeWith(),
  async play() {
    await sees('agent chair', 'Ada');
    await send(QUESTION);
    await seesRepliesBy('Ada', 'Brook', 'Cyrus', 'Ada');
    await sees('mark', 'Summary');
  },
};
