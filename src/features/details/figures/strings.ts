import { strings as footerStrings } from '../strings.js';

export const strings = {
  ...footerStrings,
  unknown: '—',
  localHealth: 'Health (local)',
  close: 'Close',
  noDetails: 'There is nothing to show until an agent has answered.',
  byAgent: 'By agent',
  byRound: 'By round',
  agent: 'Agent',
  share: 'Share of the talk',
  turns: 'Turns',
  tokens: 'Tokens',
  round: 'Round',
  hiddenCalls: 'Other calls',
  total: 'Total',
  tokenSplit: '{input} tokens in, {output} out.',
  cachedTokenSplit: '{input} tokens in ({cached} cached), {output} out.',
  totalsExplained: 'Totals include replaced and deleted replies, and calls such as a moderator’s.',
  localHealthExplained: 'Health is measured on this page, from 0 to 100. It falls when the agents repeat themselves.',
  backendHealthExplained: 'Health is the backend’s score, from 0 to 100.',
};
