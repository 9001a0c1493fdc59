import '../src/index.js';

const roundtable = document.querySelector('agent-roundtable') as HTMLElementTagNameMap['agent-roundtable'];
const form = document.querySelector('form') as HTMLFormElement;
const source = document.querySelector('#source') as HTMLElement;
const disconnect = document.querySelector('#disconnect') as HTMLButtonElement;
const scriptedNote = [...source.childNodes];

form.addEventListener('submit', (event) => {
  event.preventDefault();
  Object.assign(roundtable, Object.fromEntries(new FormData(form)));
  source.textContent = `The next replies come from ${roundtable.endpoint}.`;
  disconnect.hidden = false;
});

disconnect.addEventListener('click', () => {
  Object.assign(roundtable, { backend: 'demo', endpoint: undefined, model: undefined, apiKey: undefined });
  source.replaceChildren(...scriptedNote);
  disconnect.hidden = true;
  form.querySelector('button')?.focus();
});
