import { readFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { createRoundtableServer } from 'agent-roundtable/server';
import { Hono } from 'hono';
import { html } from 'hono/html';

const { MODEL: model, MODEL_URL: endpoint = 'http://localhost:11434/v1', PORT: port = 3000 } = process.env;
const { users, invoices, articles } = JSON.parse(readFileSync(new URL('shop.json', import.meta.url), 'utf8'));
// Stands in for your session: here the address says who is signed in.
const userOf = (request) => users.find(({ id }) => id === new URL(request.url).pathname.split('/')[1]);

const listInvoices = {
  name: 'invoices',
  label: 'Looked up your invoices',
  description: "Lists the customer's invoices.",
  parameters: { type: 'object', properties: {} },
  needsApproval: false,
  run: (_input, { person }) => invoices.filter(({ customerId }) => customerId === person.id),
};

const roundtable = createRoundtableServer({
  ...(model ? { backend: 'openai', endpoint, model } : { backend: 'demo' }),
  mode: 'team',
  instructions: ({ person }) => `You work at the support desk of Acme, and are helping ${person.name}. Be brief.`,
  agents: [
    { name: 'Triage', instructions: 'Transfer to the colleague who can help.', tools: ['call_person'] },
    { name: 'Billing', description: 'Invoices and refunds', tools: ['invoices', 'call_person'] },
    { name: 'Technical', description: 'Signing in, and faults', tools: ['call_person'] },
  ],
  tools: [listInvoices],
  documents: articles,
  hasStaff: true,
  authorize(request, conversationId) {
    const user = userOf(request);
    // A customer has one conversation, under their own id.
    return user && { ...user, read: user.staff || conversationId === user.id, speak: true };
  },
});

const page = ({ id, staff }) => html`
  <!doctype html>
  <html lang="en">
    <meta name="viewport" content="width=device-width" /><title>Acme support</title>
    <script type="module" src="/dist/agent-roundtable.js"></script>
    ${staff && html`<conversation-list style="float: left; width: min(18em, 40%)"></conversation-list>`}
    <agent-roundtable backend="server" endpoint="/${id}/chat" conversation="${id}" view="simple"></agent-roundtable>
  </html>
`;

const { fetch } = new Hono()
  .all('/:user/chat/*', (c) => roundtable.fetch(c.req.raw, c.env))
  .get('/dist/*', serveStatic())
  .get('/help/*', (c) => c.text(articles.find(({ url }) => url === c.req.path)?.text ?? 'There is no such article.'))
  .get('/:user', (c) => (userOf(c.req.raw) ? c.html(page(userOf(c.req.raw))) : c.notFound()));

serve({ fetch, hostname: '127.0.0.1', port }, ({ port }) => console.log(`http://127.0.0.1:${port}/customer-1`));
