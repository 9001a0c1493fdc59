import { expect } from 'chai';
import { createConversationStore } from '../../../src/index.js';

async function until(test) {
  while (!test()) await new Promise(requestAnimationFrame);
}

customElements.define(
  'total-card',
  class extends HTMLElement {
    set data({ total }) {
      this.textContent = `Total ${total}`;
    }
  },
);

describe('the page’s own components', () => {
  const storeWith = (...texts) =>
    createConversationStore({ agents: [{ name: 'Ada' }], messages: texts.map((text) => ({ role: 'user', text })) });
  const shown = (element) =>
    [...element.children].filter((child) => child.offsetHeight).map(({ textContent }) => textContent);
  let element, log, errors;
  const { error } = console;

  function footer(container, { message }) {
    container.textContent = message.text;
    return { destroy: () => log.push(`${message.text} destroyed`) };
  }

  function mount(properties) {
    element = document.body.appendChild(Object.assign(document.createElement('agent-roundtable'), properties));
  }

  beforeEach(() => {
    [log, errors] = [[], []];
    console.error = (...values) => errors.push(values.join(' '));
  });
  afterEach(async () => {
    element.remove();
    await new Promise(requestAnimationFrame);
    console.error = error;
  });

  it('can be custom elements, also in the simple view', async () => {
    const store = storeWith();
    const respond = async function* () {
      yield { type: 'data', name: 'sum', data: { total: 3 } };
      yield { type: 'text', text: 'So.' };
    };
    mount({ store, view: 'simple', adapter: { respond }, components: { parts: { sum: 'total-card' } } });
    await element.store.send('Add them');
    await until(() => shown(element).length);
    expect(shown(element)).to.deep.equal(['Total 3']);
  });

  it('are destroyed with their message, their conversation and their element, but not by a move', async () => {
    const store = storeWith('One', 'Two');
    mount({ store, components: { footer } });
    await until(() => shown(element).length === 2);
    document.body.prepend(element);
    await store.deleteMessage(store.$messages.get()[0].id);
    await until(() => log.length === 1);
    element.store = storeWith('Three');
    await until(() => shown(element)[0] === 'Three');
    element.remove();
    await until(() => log.length === 3);
    expect(log).to.deep.equal(['One destroyed', 'Two destroyed', 'Three destroyed']);
    document.body.append(element);
    await until(() => shown(element)[0] === 'Three');
  });

  it('give the message back to the panel when they are taken away', async () => {
    mount({ store: storeWith('One'), components: { message: footer } });
    await until(() => shown(element).length);
    const { shadowRoot } = element.shadowRoot.querySelector('conversation-panel');
    expect(shadowRoot.querySelector('[part=body]')).to.equal(null);
    element.components = undefined;
    await until(() => log.length);
    expect(shadowRoot.querySelector('[part=body]').textContent).to.equal('One');
    expect(element.children.length).to.equal(0);
  });

  it('are named in the console when they cannot be used or throw, and the thread still shows', async () => {
    const fail = () => {
      throw new Error('Out of ink');
    };
    mount({ store: storeWith('One'), components: { footers: footer, parts: { sum: 'div' }, footer: fail } });
    await until(() => errors.length === 3);
    for (const words of ['components.footers', 'components.parts.sum', 'Out of ink'])
      expect(errors.join()).to.contain(words);
    const { shadowRoot } = element.shadowRoot.querySelector('conversation-panel');
    expect(shadowRoot.querySelector('[part=body]').textContent).to.equal('One');
  });
});
