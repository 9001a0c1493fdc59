const AGENTS = [
  { name: 'Ada', instructions: 'Argue for the plan.' },
  { name: 'Brook', instructions: 'Find what could go wrong. Say "no" when you mean it.' },
];

const escape = (text) => text.replace(/["&<]/g, (character) => `&#${character.charCodeAt(0)};`);

const renderAgent = ({ name, instructions }) =>
  `<chat-agent name="${escape(name)}" instructions="${escape(instructions)}"></chat-agent>`;

/** The tags are plain HTML, which any template language can write. `persist` keeps the thread from page to page. */
export function renderPage(topic) {
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>${escape(topic)}</title>
  <script type="module" src="/widget/agent-roundtable.js"></script>
  <h1>${escape(topic)}</h1>
  <agent-roundtable backend="demo" instructions="The topic is: ${escape(topic)}" persist="topic:${escape(topic)}">
    ${AGENTS.map(renderAgent).join('')}
  </agent-roundtable>
</html>`;
}
