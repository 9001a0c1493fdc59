import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { AGENTS, click, frames, history, mount, textOf, unmountAll, until } from './support.js';

describe('taking turns in the panel', () => {
  afterEach(unmountAll);

  it('says that nobody can answer when all are muted, and goes on once one is unmuted', async () => {
    const { store, say, part, calls, bodies, button, answer } = await mount();
    for (const { id } of AGENTS) store.muteAgent(id, true);
    await say('hello');
    await until(() => bodies().includes('hello'));
    expect(textOf(part('notice'))).to.contain('No agent can answer');
    expect(calls).to.have.length(0);
    expect(part('stop')).to.equal(undefined);

    await click(button('Birch'));
    await answer('Here.');
    expect(textOf(part('author'))).to.equal('Birch');
  });

  it('says that nobody can answer when there are no agents, and goes on once one is added', async () => {
    const { store, say, part, bodies, answer } = await mount({ agents: [] });
    await say('hello');
    await until(() => bodies().includes('hello'));
    expect(textOf(part('notice'))).to.contain('Add an agent');

    store.addAgent({ name: 'Atlas' });
    await say('again');
    await answer('Here.');
    expect(bodies()).to.deep.equal(['hello', 'again', 'Here.']);
    expect(part('notice')).to.equal(undefined);
  });

  for (const partial of ['One two three', '']) {
    it(`stops ${partial ? 'a reply and keeps its text' : 'before the first word'}, and the next send works`, async () => {
      const { say, nextCall, part, bodies, calls, answer, root } = await mount({ replies: 'round' });
      await say('go');
      const call = await nextCall();
      if (partial) call.say(partial);
      await until(() => bodies()[1] === partial);
      await click(part('stop'));
      await until(() => !part('stop'));
      call.say(' late');
      await frames(5);

      expect(call.signal.aborted).to.equal(true);
      expect(bodies()).to.deep.equal(['go', partial]);
      expect(textOf(part('note'))).to.contain('Stopped');
      expect(part('error')).to.equal(undefined);
      expect(calls).to.have.length(1);
      expect(root.activeElement === part('composer')).to.equal(true);

      await say('again');
      await answer('Fine.');
      expect(bodies()).to.include('Fine.');
    });
  }

  it('shows why a reply failed, and Retry replaces it', async () => {
    const { say, answer, part, bodies, root } = await mount();
    await say('go');
    await answer('Half', new Error('Capacity reached.'));
    expect(textOf(part('error'))).to.contain('Capacity reached.');
    expect(bodies()).to.deep.equal(['go', 'Half']);

    part('retry').focus();
    await sendKeys({ press: 'Enter' });
    await answer('Whole');
    expect(bodies()).to.deep.equal(['go', 'Whole']);
    expect(part('error')).to.equal(undefined);
    expect(root.activeElement).not.to.equal(null);
  });

  it('offers no Retry when the backend cannot repeat a turn', async () => {
    const { say, answer, part } = await mount({ restrictions: { retry: 'A debate cannot go back.' } });
    await say('go');
    await answer(new Error('Down.'));
    expect(textOf(part('error'))).to.equal('Down. Skip Atlas');
  });

  it('passes the turn on with Skip', async () => {
    const { say, answer, button, store } = await mount();
    await say('go');
    await answer(new Error('Down.'));
    await click(button('Skip Atlas'));
    expect(store.$agents.get().find((agent) => agent.enabled).name).to.equal('Birch');
  });

  it('shows messages that wait, which after a stop can be sent or cancelled', async () => {
    const { say, nextCall, part, parts, button, answer, bodies } = await mount();
    await say('one');
    await nextCall();
    await say('two');
    await say('three');
    expect(parts('waiting').map(textOf).join()).to.match(/two Waiting.*three Waiting/);

    await click(part('stop'));
    await click(await until(() => button('Send') && button('Cancel')));
    await until(() => parts('waiting').length === 1);
    await click(button('Send'));
    await answer('Done.');
    expect(bodies().slice(-2)).to.deep.equal(['three', 'Done.']);
    expect(bodies()).not.to.include('two');
  });

  it('keeps the thread, the draft and the reply when it is moved or detached', async () => {
    const { panel, say, nextCall, bodies, part, store, answer } = await mount();
    await say('go');
    const call = await nextCall();
    call.say('Before');
    await sendKeys({ type: 'draft' });
    const other = document.body.appendChild(document.createElement('div'));
    other.append(panel);
    call.say(' and after');
    await until(() => bodies()[1] === 'Before and after');
    call.end();
    await until(() => !store.$floor.get().busy);

    other.remove();
    await frames(3);
    document.body.append(panel);
    await frames(2);
    expect(part('composer').value).to.equal('draft');
    await click(part('send'));
    await answer('Once.');
    expect(bodies()).to.deep.equal(['go', 'Before and after', 'draft', 'Once.']);
  });

  it('shows nothing of a conversation that it has left', async () => {
    const [first, second] = [await mount(), await mount({ messages: [{ role: 'user', text: 'other' }] })];
    void first.store.send('go');
    const call = await first.nextCall();
    first.panel.store = second.store;
    call.say('Late');
    call.end();
    await frames(5);
    expect(first.bodies()).to.deep.equal(['other']);
    expect(textOf(first.root.querySelector('.announcer'))).to.equal('');
  });

  it('keeps nothing that it has announced of a message or a thread that is gone', async () => {
    const [{ panel, store, root, say, answer }, other] = [await mount(), await mount()];
    const announced = () => textOf(root.querySelector('.announcer'));
    const deleteReply = () => store.deleteMessage(store.$messages.get().at(-1).id);
    for (const leave of [deleteReply, () => store.clear(), () => (panel.store = other.store)]) {
      await say('Question');
      await answer('Private');
      await until(() => announced().includes('Private'));
      leave();
      await until(() => !announced().includes('Private'));
    }
  });

  it('announces a new reply once, with its author, and no old ones', async () => {
    const { root, store, nextCall, part, bodies } = await mount({ messages: history(20) });
    await until(() => bodies().length === 20);
    const regions = [...root.querySelectorAll('[aria-live=polite], [role=status], [role=alert]')];
    expect(regions.map(textOf).join('')).to.equal('');
    expect(part('thread').getAttribute('aria-live')).to.equal('off');
    const heard = [];
    const observer = new MutationObserver((records) =>
      heard.push(
        ...records.flatMap(({ addedNodes, target }) => (addedNodes.length ? [...addedNodes] : [target]).map(textOf)),
      ),
    );
    for (const region of regions) observer.observe(region, { subtree: true, childList: true, characterData: true });

    store.toggleAgent('birch');
    void store.nextTurn();
    const call = await nextCall();
    for (let chunk = 0; chunk < 100; chunk++) {
      call.say('**word** ');
      if (chunk % 10 === 0) await frames(2);
    }
    call.end();
    await until(() => heard.length);
    await frames(3);
    expect(heard).to.deep.equal([`Birch: ${Array(100).fill('word').join(' ')}`, 'Next: Cedar']);
  });

  it('leaves the focus alone when it is elsewhere on the page', async () => {
    const { store, answer } = await mount();
    const field = document.body.appendChild(document.createElement('input'));
    field.focus();
    void store.send('go');
    await answer('Done.');
    expect(document.activeElement === field).to.equal(true);
    field.remove();
  });
});
