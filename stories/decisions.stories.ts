import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { press, sees, seesCount, send } from './support/play.js';
import { WIDGET } from './support/render.js';
import { QUESTION } from './support/samples.js';
import { AGENTS, storeWith } from './support/stores.js';

export default { ...WIDGET, title: 'Decisions' } satisfies Meta;

const SIDES = ['for', 'against'];
const DEBATERS = AGENTS.map((agent, seat) => ({ ...agent, side: SIDES[seat] }));

export const Vote: StoryObj = {
  args: { mode: 'decide' },
  loaders: storeWith({ options: ['Go ahead', 'Wait'] }),
  async play() {
    await send(QUESTION);
    await sees('decision-choice', 'Wait');
    await press('phase-fold');
    await seesCount('(article.other)', 3);
  },
};

export const RankedAnswers: StoryObj = {
  args: { mode: 'decide' },
  loaders: storeWith(),
  async play() {
    await send('How should we try out usage pricing?');
    await sees('decision-choice', 'Brook');
  },
};

export const Debate: StoryObj = {
  args: { mode: 'debate' },
  loaders: storeWith({ agents: DEBATERS }),
  async play() {
    await send(QUESTION);
    await sees('decision-choice', 'for');
  },
};

export const YouJudge: StoryObj = {
  args: { mode: 'debate' },
  loaders: storeWith({ agents: DEBATERS.slice(0, 2) }),
  async play() {
    await send(QUESTION);
    await sees('([part=decision] button)', 'against');
  },
};
