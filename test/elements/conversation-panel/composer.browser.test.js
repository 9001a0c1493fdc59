import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { click, frames, mount, pressShiftEnter, textOf, unmountAll, until } from './support.js';

describe('the composer', () => {
  afterEach(unmountAll);

  it('sends on Enter, breaks the line on Shift+Enter, and keeps the focus', async () => {
    const { part, parts, root, nextCall } = await mount();
    await click(part('composer'));
    await sendKeys({ type: 'one' });
    await pressShiftEnter();
    await sendKeys({ type: '  two' });
    await sendKeys({ press: 'Enter' });

    expect((await nextCall()).turn.messages[0].text).to.equal('one\n  two');
    expect(parts('body')[0].innerText).to.equal('one\n  two');
    expect(part('composer').value).to.equal('');
    expect(root.activeElement === part('composer')).to.equal(true);
  });

  it('does not send on the Enter that confirms a composition, also the way Safari reports it', async () => {
    const { part, store } = await mount();
    store.setDraft('にほん');
    for (const init of [{ isComposing: true }, { keyCode: 229 }]) {
      const event = new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true, ...init });
      expect(part('composer').dispatchEvent(event)).to.equal(true);
    }
    await frames(2);
    expect(store.$messages.get()).to.have.length(0);
    expect(part('composer').value).to.equal('にほん');
  });

  it('grows with its text up to a limit, and is never smaller than 16 px', async () => {
    const { part, store, panel } = await mount();
    panel.style.setProperty('--roundtable-font-size', '10px');
    const heightWith = async (lines) => {
      store.setDraft(Array(lines).fill('line').join('\n'));
      await panel.updateComplete;
      return part('composer').offsetHeight;
    };
    expect(await heightWith(3)).to.equal(3 * (await heightWith(1)));
    expect(await heightWith(200)).to.equal(await heightWith(100));
    expect(getComputedStyle(part('composer')).fontSize).to.equal('16px');
  });

  it('offers Send in an empty chat, where nothing calls the model until there are words', async () => {
    const { part, calls, root } = await mount();
    expect([textOf(part('send')), part('next-turn')]).to.deep.equal(['Send', undefined]);
    await click(part('send'));
    await sendKeys({ press: 'Enter' });
    await frames(2);
    expect([calls.length, root.activeElement === part('composer')]).to.deep.equal([0, true]);
  });

  it('lets the next agent speak when it is empty, unless the page has hidden that button', async () => {
    const { part, answer, bodies, calls } = await mount({ messages: [{ role: 'user', text: 'Hi' }] });
    expect(textOf(part('send'))).to.equal('Next turn');
    await click(part('send'));
    await answer('Hello.');
    await click(part('composer'));
    await sendKeys({ press: 'Enter' });
    await answer('Again.');
    expect(bodies()).to.deep.equal(['Hi', 'Hello.', 'Again.']);

    part('next-turn').hidden = true;
    await sendKeys({ press: 'Enter' });
    await frames(2);
    expect(calls).to.have.length(2);
  });

  it('keeps a refused message, and says why', async () => {
    const { part, store, say } = await mount();
    store.configure({ draftTo: [] });
    await say('first');
    await until(() => textOf(part('notice'))?.includes('needs at least one agent'));
    expect(part('composer').value).to.equal('first');
  });

  it('is disabled, with the reason, when the backend takes no messages', async () => {
    const { part } = await mount({ restrictions: { messages: 'This debate takes no messages.' } });
    expect(part('composer').disabled).to.equal(true);
    expect(textOf(part('hint'))).to.contain('This debate takes no messages.');
    expect(textOf(part('send'))).to.equal('Next turn');
  });

  it('keeps typing from the page’s shortcuts, which still work outside it', async () => {
    const { part, root } = await mount();
    const fired = [];
    const shortcut = (event) => {
      if (!['/', 'k', ' '].includes(event.key) || event.target.matches('input, textarea')) return;
      event.preventDefault();
      fired.push(event.key);
    };
    addEventListener('keydown', shortcut);
    await click(part('composer'));
    await sendKeys({ type: 'ok / keep going' });
    expect(part('composer').value).to.equal('ok / keep going');
    expect(root.activeElement === part('composer')).to.equal(true);
    part('composer').blur();
    await sendKeys({ type: '/' });
    removeEventListener('keydown', shortcut);
    expect(fired).to.deep.equal(['/']);
  });
});
