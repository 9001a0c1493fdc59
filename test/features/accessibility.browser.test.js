import { expect } from 'chai';
import { memoryStorage } from '../../src/storage/memory.js';
import { distanceFromEnd, history, isInView } from '../elements/conversation-panel/support.js';
import { click, frames, mount, press, textOf, type, unmountAll, until } from './support.js';

const heardIn = (root) => [...root.querySelectorAll('.announcer p')].map(textOf).filter(Boolean);

describe('a screen reader', () => {
  afterEach(unmountAll);

  it('hears each reply and then whose turn it is, also in a run', async () => {
    const { root, store, answer } = await mount({ messages: history(1) });
    void store.run({ turns: 2 });
    await answer('One.');
    await answer('Two.');
    expect(heardIn(root)).to.deep.equal(['Atlas: One.', 'Next: Birch', 'Birch: Two.', 'Next: Cedar']);
  });

  it('hears the code of a fence, and not its Copy button', async () => {
    const { root, store, answer } = await mount({ messages: history(1) });
    void store.nextTurn();
    await answer('Run:\n\n```sh\nmake\n```');
    await until(() => heardIn(root).length);
    expect(heardIn(root)[0]).to.match(/^Atlas: Run:\s+make$/);
  });

  it('hears of no turn change where the same agents answer again', async () => {
    const { root, store, answer } = await mount({ mode: 'manual' });
    store.toggleAgent('birch');
    void store.send('Go');
    await answer('One.');
    await answer('Two.');
    expect(heardIn(root)).to.deep.equal(['Atlas: One.', 'Cedar: Two.']);
  });

  it('hears whom a moderator has picked', async () => {
    const { root, store, nextCall, answer } = await mount({ mode: 'moderated' });
    void store.send('Go');
    const moderator = await nextCall();
    moderator.say('Cedar');
    moderator.end();
    await answer('Here.');
    expect(heardIn(root)).to.deep.equal(['Next: Cedar', 'Cedar: Here.']);
  });

  it('hears a failure, and whose turn it is after Skip', async () => {
    const { root, store, answer, part } = await mount();
    void store.send('Go');
    await answer(new Error('Down.'));
    await click(part('skip'));
    await until(() => heardIn(root).length > 1);
    expect(heardIn(root)).to.deep.equal(['Atlas: Down.', 'Next: Birch']);
  });

  it('hears once of a turn change that a script or another tab makes, and not of one that is restored', async () => {
    const storage = memoryStorage();
    const first = await mount({ storage });
    first.store.muteAgent('atlas', true);
    first.store.muteAgent('birch', true);
    await until(() => first.store.$save.get() === 'saved');
    expect(heardIn(first.root)).to.deep.equal(['Next: Cedar']);
    const second = await mount({ storage });
    first.store.muteAgent('birch', false);
    first.store.toggleAgent('birch');
    await until(() => heardIn(second.root).length);
    expect(heardIn(second.root)).to.deep.equal(['Next: Birch']);
  });

  it('is given a dialog’s question as its description', async () => {
    const { root, choose, part, dialog } = await mount({ messages: history(2) });
    await choose(part('more'), 'Clear conversation');
    const description = root.getElementById((await dialog()).getAttribute('aria-describedby'));
    expect(textOf(description)).to.contain('Delete every message?');
  });
});

describe('the focus', () => {
  afterEach(unmountAll);

  it('goes through the More menu as through any other, and back to its button', async () => {
    const { root, part, item } = await mount({ messages: history(2) });
    part('more').focus();
    await press('Enter');
    await item('Search');
    await press('End');
    expect(textOf(root.activeElement)).to.equal('Clear conversation');
    await press('Escape');
    expect(root.activeElement === part('more')).to.equal(true);
  });

  it('goes to the composer when the first message takes the place of the page’s own empty state', async () => {
    const { panel, root, store, part } = await mount();
    const starter = panel.appendChild(Object.assign(document.createElement('button'), { slot: 'empty' }));
    starter.onclick = () => store.send('Go');
    starter.focus();
    await press('Enter');
    await until(() => root.activeElement === part('composer'));
  });

  it('goes to an image when the button that offered it is pressed', async () => {
    const text = `![A chart](${location.origin}/chart.png)`;
    const { root } = await mount({ messages: [{ role: 'agent', agentId: 'atlas', text }] });
    (await until(() => root.querySelector('[data-image]'))).focus();
    await press('Enter');
    expect(root.activeElement?.alt).to.equal('A chart');
  });

  it('stays in the dialog when Show earlier messages has shown the last of them', async () => {
    const { root, store, answer, act, button, dialog } = await mount({ messages: history(61) });
    void store.nextTurn();
    await answer('Done.');
    await act(-1, 'What');
    await dialog();
    button('Show earlier messages').focus();
    await press('Enter');
    expect(button('Show earlier messages')).to.equal(undefined);
    expect((await dialog()).contains(root.activeElement)).to.equal(true);
  });

  it('keeps the chosen mention in view in a short panel', async () => {
    const { panel, root, part } = await mount();
    panel.style.height = '190px';
    await click(part('composer'));
    await type('@');
    for (const name of ['Atlas', 'Birch', 'Cedar']) {
      const option = await until(() => root.querySelector('[aria-selected=true]'));
      expect(textOf(option)).to.contain(name);
      expect(option.getBoundingClientRect().top).to.be.at.least(panel.getBoundingClientRect().top);
      expect(isInView(option, part('menu'))).to.equal(true);
      await press('ArrowDown');
      await frames(1);
    }
  });
});

describe('an announcement', () => {
  afterEach(unmountAll);

  it('does not end the following of a thread whose height changes for a moment', async () => {
    const { panel, store, part, answer } = await mount({ messages: history(8) });
    await frames(3);
    // As a footer does that takes another line while it says "Saving…".
    store.subscribeToAgentUpdates(({ status }) => {
      if (status !== 'complete') return;
      panel.style.height = '540px';
      const observer = new MutationObserver(() => (panel.style.height = '500px'));
      observer.observe(panel.shadowRoot.querySelector('.announcer'), { childList: true });
    });
    void store.nextTurn();
    await answer('Done.');
    await frames(3);
    expect(distanceFromEnd(part('thread'))).to.be.below(2);
  });
});

describe('the composer', () => {
  afterEach(unmountAll);

  for (const width of [320, 600]) {
    it(`is one line with room for its placeholder, at ${width} px`, async () => {
      const { panel, part } = await mount({ messages: history(2) });
      panel.style.width = `${width}px`;
      expect(part('composer-box').offsetHeight).to.be.below(50);
      expect(part('composer').offsetWidth).to.be.above(150);
    });
  }
});
