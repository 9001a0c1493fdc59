// The server under test, in a process of its own. Without a `backend`, its model is in the process too.
import { DEFAULT_LIMITS } from '../../dist/lib/server/config/limits.js';
import { serve } from '../../dist/lib/server/index.js';
import { tokens } from './tokens.js';
import { reportUsage } from './usage.js';

const adapter = {
  async *respond({ messages }) {
    for await (const text of tokens(messages.at(-1).text)) yield { type: 'text', text };
  },
};

const unlimited = Object.keys(DEFAULT_LIMITS).filter((name) => /PerMinute|PerDay|bodyBytes/.test(name));
const limits = Object.fromEntries(unlimited.map((name) => [name, 1e12]));
const agents = ['Ada', 'Brook', 'Cyrus'].map((name) => ({ name }));
const { hasStaff, ...given } = JSON.parse(process.argv[2]);
if (hasStaff) given.authorize = ({ headers }) => ({ read: true, staff: headers.has('x-staff') });
const server = await serve(
  { ...(!given.backend && { adapter }), agents, limits, allowRewriting: true, ...given },
  { port: 0 },
);

reportUsage();
process.on('disconnect', () => server.close().then(() => process.exit()));
process.send(server.endpoint);
