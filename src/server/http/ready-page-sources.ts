export const MARKUP = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <title>Agent Roundtable</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="page.css" />
    <script type="module" src="page.js"></script>
  </head>
  <body>
    <header>
      <div>
        <h1>Agent Roundtable</h1>
        <p role="status"></p>
      </div>
      <label>Your name <input name="name" autocomplete="nickname" maxlength="100" placeholder="User" /></label>
      <a hidden></a>
    </header>
    <main></main>
  </body>
</html>`;

export const SCRIPT = `import './agent-roundtable.js';

const [status, name, link, main] = ['p', 'input', 'a', 'main'].map((selector) => document.querySelector(selector));
const table = document.createElement('agent-roundtable');
const newUuid = () =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));

// Both are after the "#", which no server's log gets to see.
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
  const [token, conversation] = [address.get('token'), address.get('conversation')];
  const headers = token ? { authorization: 'Bearer ' + token } : undefined;
  Object.assign(table, { backend: 'server', endpoint: 'roundtable', conversation: conversation || 'default', headers });

  if (conversation) address.delete('conversation');
  else address.set('conversation', newUuid());
  status.textContent = conversation
    ? 'To invite someone, send them the address of this page.'
    : 'Your conversation is kept on this server, and replies go on when you leave.';
  const textContent = conversation ? 'Back to your own conversation' : 'Start a shared conversation';
  Object.assign(link, { href: '#' + address, textContent, hidden: false });
}

name.addEventListener('input', () => (table.userName = name.value));
try {
  table.userName = name.value = localStorage.getItem('roundtable-name') ?? '';
  name.addEventListener('input', () => localStorage.setItem('roundtable-name', name.value));
} catch {
  // The browser lets the page store nothing, so the name lasts until a reload.
}
addEventListener('hashchange', followAddress);
followAddress();
main.append(table);
`;

export const STYLES = `:root {
  background: light-dark(#eef0f4, #0c0e12);
  color: light-dark(#1a1d24, #e9ebf0);
  font: 100% / 1.5 system-ui, sans-serif;
}
body {
  box-sizing: border-box;
  display: grid;
  grid-template: auto minmax(24rem, 1fr) / minmax(0, 1fr);
  gap: 1rem;
  max-width: 62rem;
  height: 100dvh;
  margin: auto;
  padding: 1rem 0.75rem;
}
header { display: flex; flex-wrap: wrap; gap: 0.5rem 1.25rem; align-items: center; font-size: 0.875rem; }
header div { flex: 1 1 20rem; }
h1 { margin: 0; font-size: 1.35rem; letter-spacing: -0.02em; }
p { margin: 0; color: light-dark(#535b6a, #a0a8b7); }
a { color: light-dark(#3450d2, #93a4ff); font-weight: 600; }
input {
  width: 7rem;
  margin-inline-start: 0.25rem;
  padding: 0.3rem 0.6rem;
  border: 1px solid light-dark(#c4c9d4, #3a4150);
  border-radius: 8px;
  background: light-dark(#fff, #15181e);
  font: inherit;
  font-size: 1rem;
}
agent-roundtable { height: 100%; }
`;
