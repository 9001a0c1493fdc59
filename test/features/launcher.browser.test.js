import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { createConversationStore } from '../../src/index.js';
import { memoryStorage } from '../../src/storage/memory.js';
import { click, frames, textOf, until } from '../elements/conversation-panel/support.js';

describe('a launcher in another language', () => {
  afterEach(() => document.body.replaceChildren());

  for (const [lang, dir, unread, tokens] of [
    ['de', 'ltr', 'Chat öffnen, 1 ungelesen', '1.200 Tokens'],
    ['ar-EG', 'rtl', 'فتح الدردشة، غير المقروء: ١', '١٬٢٠٠ رمز'],
  ]) {
    it(`greets, sends a suggestion, closes on Escape and counts the reply (${lang})`, async () => {
      let finish;
      const adapter = {
        async *respond() {
          await new Promise((resolve) => (finish = resolve));
          yield { type: 'text', text: 'Answer' };
          yield { type: 'usage', inputTokens: 1000, outputTokens: 200 };
        },
      };
      const roundtable = document.createElement('agent-roundtable');
      Object.assign(roundtable, { lang, dir, adapter, launcher: true, greeting: 'Hi', suggestions: ['Question'] });
      roundtable.append(Object.assign(document.createElement('chat-agent'), { name: 'Atlas' }));
      document.body.append(roundtable);
      const own = (selector) => roundtable.shadowRoot.querySelector(selector);
      const inPanel = (part) => own('conversation-panel').shadowRoot.querySelector(`[part=${part}]`);

      const button = await until(() => own('[part=launcher]'));
      expect(button.getBoundingClientRect().x < innerWidth / 2).to.equal(dir === 'rtl');
      await click(button);
      await until(() => inPanel('suggestion') && inPanel('composer').matches(':focus'));
      await Promise.all(
        own('dialog')
          .getAnimations()
          .map(({ finished }) => finished),
      );
      expect(textOf(inPanel('greeting'))).to.equal('Hi');
      expect(getComputedStyle(inPanel('composer')).direction).to.equal(dir);
      await click(inPanel('suggestion'));
      await until(() => finish && !inPanel('suggestion'));
      await sendKeys({ press: 'Escape' });
      await until(() => !own('dialog').open && button.matches(':focus'));

      finish();
      await until(() => button.ariaLabel === unread);
      await until(() => inPanel('message-tools'));
      inPanel('message-tools').querySelector('[aria-expanded]').click();
      expect(textOf(inPanel('details'))).to.contain(tokens);
    });
  }
});

describe('a closed launcher', () => {
  afterEach(() => {
    document.body.replaceChildren();
    sessionStorage.clear();
  });

  const ANSWERING = {
    async *respond() {
      yield { type: 'text', text: 'Answer' };
    },
  };

  async function mount(options) {
    const store = createConversationStore({ agents: [{ name: 'Atlas' }], adapter: ANSWERING, ...options });
    const roundtable = Object.assign(document.createElement('agent-roundtable'), { launcher: true, store });
    document.body.append(roundtable);
    const own = (selector) => roundtable.shadowRoot.querySelector(selector);
    await Promise.all([store.ready, until(() => own('[part=launcher]'))]);
    await frames(1);
    return { roundtable, store, own, unread: () => textOf(own('[part=unread]')) };
  }

  it('announces each reply, also a second one by the same agent', async () => {
    const { store, own } = await mount();
    await store.send('One');
    const first = await until(() => own('[role=status] *'));
    await store.send('Two');
    await until(() => !first.isConnected);
    expect(textOf(own('[role=status]'))).to.equal('New message from Atlas');
  });

  it('counts a reply that waits for an approval', async () => {
    const adapter = {
      async *respond() {
        yield { type: 'tool', id: 'call', name: 'refund', state: 'running', input: {} };
      },
    };
    const tools = [{ name: 'refund', description: 'Refunds', parameters: {}, run: () => 'Done' }];
    const { store, unread } = await mount({ adapter, tools });
    void store.send('Go');
    await until(() => unread() === '1');
    expect(store.$messages.get().at(-1).status).to.equal('streaming');
    await store.destroy();
  });

  it('does not count a history that arrives late because its storage was out of reach', async () => {
    const storage = memoryStorage();
    const earlier = createConversationStore({ agents: [{ name: 'Atlas' }], adapter: ANSWERING, storage });
    await earlier.send('One');
    await earlier.destroy();
    let isDown = true;
    const readHead = (id) => (isDown ? Promise.reject(new Error('Down.')) : storage.readHead(id));
    const { store, unread } = await mount({ storage: { ...storage, readHead } });
    isDown = false;
    await until(() => store.$messages.get().length === 2);
    await frames(1);
    await store.send('Two');
    await frames(1);
    expect(unread()).to.equal('1');
  });

  it('keeps its open attribute in step with the property', async () => {
    const { roundtable } = await mount();
    for (const open of [true, false]) {
      roundtable.open = open;
      await roundtable.updateComplete;
      expect(roundtable.hasAttribute('open')).to.equal(open);
    }
  });
});
