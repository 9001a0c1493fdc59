import { AGENTS } from '../stories/support/stores.js';

/** The code that would give a story's result in a page. A story's store stands for a backend and agents. */
export function shownCode(rendered: string): string {
  const { body } = new DOMParser().parseFromString(rendered, 'text/html');
  for (const roundtable of body.querySelectorAll('agent-roundtable')) {
    roundtable.removeAttribute('class');
    if (roundtable.hasAttribute('src')) continue;
    if (!roundtable.hasAttribute('backend')) roundtable.setAttribute('backend', 'demo');
    if (roundtable.querySelector('chat-agent')) continue;
    for (const { name, instructions } of AGENTS.toReversed()) {
      const agent = body.ownerDocument.createElement('chat-agent');
      agent.setAttribute('name', name);
      agent.setAttribute('instructions', instructions);
      roundtable.prepend(agent);
    }
  }
  return [...body.children].map((element) => indented(element)).join('\n');
}

function indented(element: Element, indent = ''): string {
  const holdsText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (holdsText || !element.children.length) return indent + element.outerHTML;
  const end = `</${element.localName}>`;
  const start = (element.cloneNode() as Element).outerHTML.slice(0, -end.length);
  return [indent + start, ...[...element.children].map((child) => indented(child, `${indent}  `)), indent + end].join(
    '\n',
  );
}
