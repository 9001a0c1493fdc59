import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { atom } from 'nanostores';
import { AGENTS, click, frame, frames, history, middleOf, mount, textOf, unmountAll, until } from './support.js';

const reply = (fields) => ({ role: 'agent', agentId: 'atlas', text: 'Words', ...fields });

describe('messages in the panel', () => {
  afterEach(unmountAll);

  it('shows angle brackets as text, and the person’s words as typed', async () => {
    const { say, answer, bodies, calls, root } = await mount();
    const question = 'Is Box<Item> the **same** as <crate>?';
    await say(question);
    await answer('Is Box<Item> the same as <crate>? <img src=x onerror="window.ran=1">');
    await until(() => bodies()[1]);
    expect(bodies()).to.deep.equal([question, 'Is Box<Item> the same as <crate>? <img src=x onerror="window.ran=1">']);
    expect(calls[0].turn.messages[0].text).to.equal(question);
    expect(root.querySelector('img')).to.equal(null);
  });

  it('shows a formula in the colour and weight of the text around it', async () => {
    const { root } = await mount({ messages: [reply({ text: 'It is $x^2$ here.' })] });
    const formula = await until(() => root.querySelector('math')?.parentElement);
    const look = (element) => ['color', 'fontWeight'].map((name) => getComputedStyle(element)[name]);
    expect(look(formula)).to.deep.equal(look(formula.closest('p')));
  });

  it('leaves room beside the words on the buttons of its menu', async () => {
    const { part, button } = await mount({ messages: [reply()] });
    await click(part('more'));
    for (const label of ['Clear conversation', 'Cancel']) {
      const control = await until(() => button(label));
      expect(parseFloat(getComputedStyle(control).paddingInlineStart)).to.be.above(4);
      await click(control);
    }
  });

  it('paints the first token on the next frame, and later ones together', async () => {
    const { store, answer, nextCall, part, bodies } = await mount();
    void store.nextTurn();
    await answer('Warm');
    await until(() => bodies()[0]);
    void store.nextTurn();
    const call = await nextCall();
    await frames(2);
    call.say('First');
    await until(() => store.liveParts(store.$messages.get()[1].id).get().length);
    await frame();
    expect(bodies()[1]).to.equal('First');

    let writes = 0;
    new MutationObserver(() => writes++).observe(part('body'), { subtree: true, childList: true, characterData: true });
    for (let token = 0; token < 500; token++) call.say(' x');
    await until(() => bodies()[1].length === 1005);
    expect(writes).to.be.at.most(2);
  });

  it('does not draw while it is hidden, and catches up when it is shown', async () => {
    const { store, nextCall, panel, bodies } = await mount();
    void store.nextTurn();
    const call = await nextCall();
    call.say('One');
    await until(() => bodies()[0] === 'One');
    panel.hidden = true;
    await frames(2);
    call.say(' two');
    await frames(8);
    expect(bodies()).to.deep.equal(['One']);
    panel.hidden = false;
    await until(() => bodies()[0] === 'One two');
  });

  it('keeps a selection while text arrives, the turn ends and the next agent starts', async () => {
    const { store, nextCall, part, bodies } = await mount({ replies: 'round', messages: history(98) });
    void store.send('go');
    const call = await nextCall();
    call.say('Select these three words please.\n\n```js\nlet a;\n```\n\nThen');
    await until(() => bodies().at(-1)?.endsWith('Then'));
    await frames(2);
    const words = document.createTreeWalker(part('body'), NodeFilter.SHOW_TEXT).nextNode();
    const pointAt = (offset) => {
      const range = new Range();
      range.setStart(words, offset);
      return middleOf(range);
    };
    await sendMouse({ type: 'move', position: pointAt(7) });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: pointAt(24) });
    await sendMouse({ type: 'up' });

    call.say(' word'.repeat(200));
    await frames(5);
    call.end();
    (await nextCall()).say('Next');
    await until(() => bodies().at(-1) === 'Next');
    expect(String(getSelection())).to.equal('these three words');
  });

  it('divides rounds, but not with a single agent', async () => {
    const messages = [1, 1, 2, 3].map((round) => reply({ round }));
    const several = await mount({ messages });
    const single = await mount({ messages, agents: AGENTS.slice(0, 1) });
    await until(() => several.bodies().length && single.bodies().length);
    expect(several.parts('round').map(textOf)).to.deep.equal(['Round 2', 'Round 3']);
    expect(single.parts('round')).to.have.length(0);
  });

  it('keeps a removed agent’s messages under its name and colour', async () => {
    const { store, answer, part } = await mount({ agents: [{ id: 'a', name: 'Q&A', color: 'rgb(1, 2, 3)' }] });
    void store.nextTurn();
    await answer('Hello');
    store.removeAgent('a');
    await frames(1);
    expect(textOf(part('author'))).to.equal('Q&A');
    expect(getComputedStyle(part('author')).color).to.equal('rgb(1, 2, 3)');
  });

  it('marks replies that were cut off, interrupted or given a trimmed history', async () => {
    const briefing = { instructions: '', ranges: [], trimmed: true };
    const messages = [reply({ cutOff: 'length' }), reply({ briefing }), reply({ status: 'interrupted' })];
    const { parts, part } = await mount({ messages });
    await until(() => part('error'));
    expect(parts('note').map(textOf).join()).to.match(/token limit.*did not see the oldest/);
    expect(textOf(part('error'))).to.contain('Atlas was interrupted');
  });

  it('folds reasoning away, outside the body', async () => {
    const { store, answer, part, bodies } = await mount();
    void store.nextTurn();
    await answer({ type: 'reasoning', text: 'Let me see.' }, 'Yes.');
    await until(() => part('reasoning') && bodies()[0]);
    expect(part('reasoning').open).to.equal(false);
    expect(textOf(part('reasoning'))).to.contain('Let me see.');
    expect(bodies()).to.deep.equal(['Yes.']);
  });

  it('shows what was set aside with one click, and puts it back with another', async () => {
    const { store, answer, part, bodies, button } = await mount();
    void store.nextTurn();
    await answer('Tea is best.\nBirch: Agreed.');
    await until(() => part('aside') && bodies()[0] === 'Tea is best.');
    expect(part('aside').innerText).not.to.contain('Agreed');
    await click(part('aside').querySelector('summary'));
    expect(part('aside').innerText).to.contain('Birch: Agreed.');
    await click(button('Put it back'));
    await until(() => bodies()[0].includes('Agreed') && !part('aside'));
  });

  it('loads only the images of the origins that the page allows', async () => {
    const { store, answer, panel, root, bodies } = await mount();
    panel.setAttribute('image-origins', `example.test, ${location.origin.toUpperCase()}/`);
    void store.nextTurn();
    await answer(`![here](${location.origin}/a.png) ![there](http://localhost:${location.port}/b.png) End`);
    await until(() => bodies()[0]?.includes('Load image: there'));
    expect([...root.querySelectorAll('img')].map((image) => image.alt)).to.deep.equal(['here']);
  });

  it('shows no cost until one is known, a partly known one as "at least", never as $0', async () => {
    const { store, answer, part, parts } = await mount();
    const costs = [textOf(part('cost'))];
    for (const cost of [undefined, 0.00004]) {
      void store.nextTurn();
      await answer('Words', { type: 'usage', inputTokens: 1000, outputTokens: 200, cost, model: 'tiny' });
      costs.push(textOf(part('cost')));
    }
    expect(costs).to.deep.equal([undefined, undefined, 'at least $0.00004']);
    expect(part('details')).to.equal(undefined);
    await click(parts('message-tool').at(-1));
    expect(textOf(part('details'))).to.equal('tiny · 1,200 tokens · $0.00004');
    await click(part('cost'));
    expect(textOf(await until(() => part('tokens')))).to.match(/2,000.*400/);
  });

  it('shows the backend’s health score', async () => {
    const { store, answer, part } = await mount();
    void store.nextTurn();
    await answer('Words', { type: 'health', score: 86 });
    expect(textOf(part('health'))).to.equal('Health 86');
  });

  it('speaks of repetition only once it has become a problem', async () => {
    const { store, panel, part } = await mount();
    const $health = atom({ score: 70, local: true });
    panel.store = { ...store, $health };
    await frames(1);
    expect(part('health')).to.equal(undefined);
    $health.set({ score: 30, local: true });
    await frames(1);
    expect(textOf(part('health'))).to.equal('The agents are repeating themselves');
  });

  it('marks the messages that were not saved, and says so in the footer', async () => {
    const { store, panel, part, parts } = await mount({ messages: [reply({ id: 'kept' }), reply({ id: 'lost' })] });
    panel.store = { ...store, $unsavedIds: atom(['lost']), $save: atom('unsaved') };
    await frames(1);
    expect(parts('message').map((message) => textOf(message).includes('Not saved'))).to.deep.equal([false, true]);
    expect(textOf(part('save'))).to.equal('Not saved');
  });

  it('shows a notice until it is dismissed', async () => {
    const { store, part, button } = await mount();
    store.notify({ kind: 'damaged', detail: 'History could not be restored.' });
    expect(textOf(await until(() => part('notice')))).to.contain('History could not be restored.');
    await click(button('Dismiss'));
    await until(() => !part('notice'));
  });

  it('clears the thread only after asking', async () => {
    const { part, button, bodies, root } = await mount({ messages: history(2) });
    await click(part('more'));
    await click(await until(() => button('Clear conversation')));
    await sendKeys({ press: 'Escape' });
    await until(() => !part('menu') && !part('dialog'));
    expect(root.activeElement === part('more')).to.equal(true);
    expect(bodies()).to.have.length(2);

    await sendKeys({ press: 'Enter' });
    await click(await until(() => button('Clear conversation')));
    await click(button('Delete messages'));
    await until(() => part('empty') && !bodies().length);
  });
});
