import { expect } from 'chai';
import { createConversationStore, registerChatMode } from '../../src/index.js';

const settle = () => new Promise((resolve) => setTimeout(resolve));
const names = (store) => store.$agents.get().map(({ name }) => name);
const notices = (store) =>
  store.$notices
    .get()
    .map(({ detail }) => detail)
    .join(' ');

describe('the settings of <agent-roundtable>', () => {
  let container;

  async function mount(markup) {
    container.innerHTML = markup;
    await settle();
    return container.firstElementChild;
  }

  function recordTurns(element) {
    const turns = [];
    element.adapter = {
      async *respond(turn) {
        turns.push(turn);
        yield { type: 'text', text: 'Yes.' };
      },
    };
    return turns;
  }

  beforeEach(() => (container = document.body.appendChild(document.createElement('div'))));
  afterEach(() => container.remove());

  it('are read from attributes as people type them', async () => {
    const { store } = await mount(
      '<agent-roundtable prompt-layout=" Shared" history-messages="1,000" trim-impersonation="FALSE"></agent-roundtable>',
    );
    expect(store.$settings.get()).to.include({
      promptLayout: 'shared',
      historyMessages: 1000,
      trimImpersonation: false,
    });
  });

  it('give a turn the body of the conversation with that of the agent on top, from attributes or properties', async () => {
    const element = await mount(`<agent-roundtable body='{"seed":1,"top_k":5}'>
      <chat-agent name="Ada" body='{"seed":2}'></chat-agent><chat-agent name="Brook"></chat-agent></agent-roundtable>`);
    const turns = recordTurns(element);
    await element.store.send('One');
    element.lastElementChild.body = { top_k: undefined };
    await settle();
    await element.store.send('Two');
    expect(turns.map(({ body }) => body)).to.deep.equal([
      { seed: 2, top_k: 5 },
      { seed: 1, top_k: null },
    ]);
    expect(element.lastElementChild.hasAttribute('body')).to.equal(false);
  });

  it('keep an agent’s body out of an export, and take none from an import', async () => {
    const { store } = await mount(
      `<agent-roundtable><chat-agent name="Ada" body='{"seed":2}'></chat-agent></agent-roundtable>`,
    );
    const file = JSON.parse(await store.export('json'));
    expect(file.agents[0]).not.to.have.property('body');
    const planted = { ...file.agents[0], body: { seed: 9 } };
    await store.import(
      JSON.stringify({
        ...file,
        agents: [planted, { ...planted, id: 'eve', name: 'Eve', enabled: false, displayOrder: 1 }],
      }),
    );
    expect(store.$agents.get().map(({ body }) => body)).to.deep.equal([{ seed: 2 }, undefined]);
  });

  it('name a body that is not a JSON object, without quoting it', async () => {
    const element = await mount(`<agent-roundtable backend="demo" body="{key: 'sesame'}"></agent-roundtable>`);
    expect(notices(element.store)).to.equal('The attribute body must be an object, written as JSON.');
    element.body = [];
    expect(notices(element.store)).to.equal('body must be an object.');
  });

  it('include those of a mode, which go back to its defaults when they are taken away', async () => {
    const handleConversationProgression = () => ({ toEnable: [], toDisable: [] });
    const unregister = registerChatMode({ name: 'timed', settings: { seconds: 30 }, handleConversationProgression });
    const element = await mount(
      `<agent-roundtable mode="timed" mode-settings='{"timed":{"seconds":5}}'></agent-roundtable>`,
    );
    expect(element.store.$modeSettings.get()).to.deep.equal({ seconds: 5 });
    element.removeAttribute('mode-settings');
    expect(element.store.$modeSettings.get()).to.deep.equal({ seconds: 30 });
    unregister();
  });

  it('name an unknown mode once, and apply its settings when it is registered', async () => {
    const element = await mount(
      `<agent-roundtable mode="late" mode-settings='{"late":{"seconds":5}}'></agent-roundtable>`,
    );
    expect(notices(element.store).match(/"late"/g)).to.have.length(1);
    const handleConversationProgression = () => ({ toEnable: [], toDisable: [] });
    const unregister = registerChatMode({ name: 'late', settings: { seconds: 30 }, handleConversationProgression });
    await settle();
    expect([notices(element.store), element.store.$modeSettings.get()]).to.deep.equal(['', { seconds: 5 }]);
    unregister();
  });

  it('are gone when Vue drops them, which empties a text and makes a number 0', async () => {
    const element = await mount(
      '<agent-roundtable backend="demo"><chat-agent name="Ada"></chat-agent></agent-roundtable>',
    );
    const agent = element.firstElementChild;
    Object.assign(agent, { maxTokens: 300, temperature: 0.7 });
    element.persist = 'ann';
    for (const [target, name] of [
      [agent, 'maxTokens'],
      [agent, 'temperature'],
      [element, 'persist'],
    ]) {
      target[name] = typeof target[name] === 'number' ? 0 : '';
      target.removeAttribute(name);
    }
    await settle();
    expect(notices(element.store)).to.equal('');
    expect(element.store.$agents.get()[0]).not.to.have.any.keys('maxTokens', 'temperature');
    expect(element.store.$save.get()).to.equal('off');
  });

  describe('of a named conversation, after the app has navigated away and back', () => {
    const page = (name, attributes = 'instructions="Be brief."') =>
      `<agent-roundtable conversation="${name}" backend="demo" ${attributes}><chat-agent name="Ada"></chat-agent></agent-roundtable>`;

    it('do not come back when it removes them', async () => {
      await mount(page('back'));
      const element = await mount(page('back'));
      element.removeAttribute('instructions');
      element.replaceChildren();
      expect(element.store.$settings.get().instructions).to.equal(undefined);
      expect(names(element.store)).to.deep.equal([]);
    });

    it('are gone if it removed them meanwhile', async () => {
      await mount(page('meanwhile', 'instructions="Be brief." locked'));
      const { store } = await mount(page('meanwhile', ''));
      expect(store.$settings.get()).to.include({ instructions: undefined, locked: undefined });
      expect(names(store)).to.deep.equal(['Ada']);
    });

    it('include no agents if it has removed them all meanwhile, unless it only shows the conversation', async () => {
      const pause = () => new Promise((resolve) => setTimeout(resolve, 150));
      await mount(page('emptied'));
      const { store } = await mount('<agent-roundtable conversation="emptied" user-name="Kim"></agent-roundtable>');
      await pause();
      expect(names(store)).to.deep.equal(['Ada']);
      await mount('<agent-roundtable conversation="emptied" backend="demo"></agent-roundtable>');
      await pause();
      expect(names(store)).to.deep.equal([]);
    });

    it('stay for an element that only shows the conversation', async () => {
      await mount(page('shown'));
      const { store } = await mount('<agent-roundtable conversation="shown"></agent-roundtable>');
      expect(store.$settings.get().instructions).to.equal('Be brief.');
      expect(names(store)).to.deep.equal(['Ada']);
    });
  });

  it('give way to the store’s own again, also under a second element', async () => {
    const store = createConversationStore({ instructions: 'Own.' });
    const show = () => Object.assign(document.createElement('agent-roundtable'), { store, instructions: 'Page.' });
    container.replaceChildren(show());
    await settle();
    container.replaceChildren(show());
    await settle();
    container.firstElementChild.instructions = undefined;
    await settle();
    expect(store.$settings.get().instructions).to.equal('Own.');
  });
});
