import { expect } from 'chai';
import { AgentRoundtable, createConversationStore, registerChatMode } from '../../src/index.js';

const ATLAS = '<chat-agent name="Atlas"></chat-agent>';
const settle = () => new Promise((resolve) => setTimeout(resolve));
const names = (store) => store.$agents.get().map(({ name }) => name);
const texts = (store) => store.$messages.get().map(({ text }) => text);
const notices = (store) =>
  store.$notices
    .get()
    .map(({ detail }) => detail)
    .join(' ');

function saying(text) {
  return {
    async *respond() {
      yield { type: 'text', text };
    },
  };
}

describe('<agent-roundtable>', () => {
  let container;

  async function mount(markup) {
    container.innerHTML = markup;
    await settle();
    return container.firstElementChild;
  }

  beforeEach(() => (container = document.body.appendChild(document.createElement('div'))));
  afterEach(() => container.remove());

  it('reads values as people type them', async () => {
    const { store } =
      await mount(`<agent-roundtable backend=" OpenAI " model=" small " mode="Round Robin" replies="ROUND">
      <chat-agent name=" Atlas " temperature="0,7" max-tokens="1,000" backend="AI_SDK"></chat-agent></agent-roundtable>`);
    expect(notices(store)).to.equal('');
    expect(store.$settings.get().replies).to.equal('round');
    expect(store.$settings.get().adapter.model).to.equal('small');
    expect(store.$agents.get()[0]).to.include({ name: 'Atlas', temperature: 0.7, maxTokens: 1000, backend: 'ai-sdk' });
  });

  it('draws no second widget while a panel that stands apart shows its conversation', async () => {
    const element = await mount(`<agent-roundtable conversation="apart" backend="demo">${ATLAS}</agent-roundtable>
      <agent-list conversation="apart"></agent-list><conversation-panel conversation="apart"></conversation-panel>`);
    expect(element.offsetHeight).to.equal(0);
    expect(names(container.lastElementChild.store)).to.deep.equal(['Atlas']);
    container.lastElementChild.remove();
    await settle();
    expect(element.offsetHeight).to.be.above(0);
  });

  it('names each wrong value until it is corrected, and uses the rest', async () => {
    const element = await mount(`<agent-roundtable backend="gpt" mode="shuffle">
      <chat-agent name="Atlas" temperature="warm"></chat-agent><chat-agent></chat-agent>${ATLAS}</agent-roundtable>`);
    for (const words of ['backend "gpt"', 'mode "shuffle"', 'temperature="warm"', 'no name', 'agent-id']) {
      expect(notices(element.store)).to.contain(words);
    }
    expect(names(element.store)).to.deep.equal(['Atlas']);
    Object.assign(element, { backend: 'demo', mode: 'manual', innerHTML: ATLAS });
    expect(notices(element.store)).to.equal('');
  });

  it('keeps its backend when the store refuses an agent, and says why until that is corrected', async () => {
    const element = await mount(
      `<agent-roundtable backend="openai" model="small"><chat-agent name="${'x'.repeat(999)}"></chat-agent></agent-roundtable>`,
    );
    element.userName = 'Kit';
    expect(notices(element.store)).to.contain('characters in a name');
    expect(element.store.$settings.get().adapter.model).to.equal('small');
    element.innerHTML = ATLAS;
    expect([names(element.store), notices(element.store)]).to.deep.equal([['Atlas'], '']);
  });

  it('takes up a mode that is registered after its attribute was read', async () => {
    const { store } = await mount('<agent-roundtable mode="late"></agent-roundtable>');
    registerChatMode({ name: 'late', handleConversationProgression: () => ({ toEnable: [], toDisable: [] }) });
    await settle();
    expect([store.$mode.get(), notices(store)]).to.deep.equal(['late', '']);
  });

  it('without a backend says what to set', async () => {
    const { store } = await mount(`<agent-roundtable>${ATLAS}</agent-roundtable>`);
    await store.send('Hi');
    expect(store.$messages.get().at(-1).error).to.match(/set.*backend/is);
  });

  it('follows its children, and keeps what the person changed', async () => {
    const element = await mount(
      `<agent-roundtable><chat-agent agent-id="a" name="Atlas"></chat-agent></agent-roundtable>`,
    );
    const { store } = element;
    store.addAgent({ name: 'Mine' });
    store.muteAgent('a', true);
    element.firstElementChild.name = 'Aspen';
    element.append(Object.assign(document.createElement('chat-agent'), { name: 'Birch' }));
    await settle();
    expect(names(store)).to.have.members(['Aspen', 'Mine', 'Birch']);
    expect(store.$agents.get()[0]).to.include({ id: 'a', muted: true });
    element.replaceChildren();
    await settle();
    expect(names(store)).to.deep.equal(['Mine']);
  });

  it('keeps the thread and the mode that the person chose when the backend changes', async () => {
    const element = await mount(`<agent-roundtable mode="round-robin">${ATLAS}</agent-roundtable>`);
    element.adapter = saying('One');
    await element.store.send('Hi');
    element.store.setChatMode('manual');
    element.adapter = saying('Two');
    await element.store.nextTurn();
    expect(texts(element.store)).to.deep.equal(['Hi', 'One', 'Two']);
    expect(element.store.$mode.get()).to.equal('manual');
  });

  it('leaves a given store its own settings, except while an attribute says otherwise', async () => {
    const own = { adapter: saying('Own'), instructions: 'Own', userName: 'Kit' };
    const store = createConversationStore({ ...own, agents: [{ name: 'Birch' }] });
    const element = await mount('<agent-roundtable instructions="Page"></agent-roundtable>');
    element.store = store;
    await settle();
    expect(store.$settings.get()).to.include({ ...own, instructions: 'Page' });
    element.removeAttribute('instructions');
    await settle();
    expect(store.$settings.get()).to.include(own);
    expect(names(store)).to.deep.equal(['Birch']);
  });

  it('knows before any turn what a named backend needs and cannot do', async () => {
    const element = await mount(
      `<agent-roundtable backend="openai" endpoint="http://localhost:1/v1">${ATLAS}</agent-roundtable>`,
    );
    const [agent] = element.store.$agents.get();
    const adapter = () => element.store.$settings.get().adapter;
    expect(adapter().needsNetwork(agent)).to.equal(false);
    expect(adapter().needsNetwork({ ...agent, endpoint: 'https://example.invalid' })).to.equal(true);
    element.backend = 'quorum';
    expect(adapter().directsTurns).to.equal(true);
    await new Promise((resolve) => element.store.$restrictions.subscribe((all) => all['turn-order'] && resolve()));
  });

  it('shares its store and its lock with the elements inside it, and with those of the same name', async () => {
    const element =
      await mount(`<agent-roundtable conversation="shared" locked>${ATLAS}<agent-list></agent-list></agent-roundtable>
      <agent-list conversation="shared"></agent-list><agent-list></agent-list><chat-mode-selector></chat-mode-selector>`);
    const [inside, named, bare] = container.querySelectorAll('agent-list');
    element.store = createConversationStore({});
    await settle();
    expect(inside.store).to.equal(element.store);
    expect(named.store).to.equal(element.store);
    expect(named.shadowRoot.textContent).to.contain('Atlas');
    expect(bare.store).to.equal(container.lastElementChild.store).and.not.equal(element.store);
    expect([inside, named, bare].map((list) => !!list.shadowRoot.querySelector('.add'))).to.deep.equal([
      false,
      false,
      true,
    ]);
    expect(element.shadowRoot.querySelector('agent-list')).to.equal(null);
  });

  it('is found by elements that upgraded before it', async () => {
    const element = await mount(`<late-roundtable>${ATLAS}<agent-list></agent-list></late-roundtable>`);
    customElements.define('late-roundtable', class extends AgentRoundtable {});
    await settle();
    expect(element.lastElementChild.shadowRoot.textContent).to.contain('Atlas');
  });

  it('stops listening to its store when it leaves the page', async () => {
    const store = createConversationStore({ agents: [{ name: 'Atlas' }], adapter: saying('One') });
    const element = Object.assign(document.createElement('agent-roundtable'), { store });
    const listeners = () => [store.$agents.lc, store.$floor.lc, store.$mode.lc];
    const before = listeners();
    const updates = [];
    element.addEventListener('agent-update', ({ detail }) => updates.push(detail.status));
    container.append(element);
    await settle();
    await store.send('Hi');
    element.remove();
    await store.send('Hi');
    expect(updates).to.deep.equal(['thinking', 'streaming', 'complete']);
    expect(listeners()).to.deep.equal(before);
  });
});
