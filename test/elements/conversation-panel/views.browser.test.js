import { expect } from 'chai';
import { click, frames, mount, press, textOf, type, unmountAll, until } from '../../features/support.js';
import { history } from './support.js';

afterEach(unmountAll);

const VISITOR = { speak: true, manage: false, rewrite: false };
const READER = { ...VISITOR, speak: false };

const controlsOf = ({ all }) =>
  all('button, textarea')
    .filter((control) => control.checkVisibility())
    .map((control) => control.ariaLabel ?? textOf(control));

describe('the simple view', () => {
  const simple = (options) => mount({ properties: { view: ' Simple ' }, ...options });

  it('says nothing of turns, rounds, models, tokens or reasoning, on screen or aloud', async () => {
    const view = await simple();
    for (const question of ['One', 'Two', 'Three', 'Four']) {
      await view.say(question);
      const usage = { type: 'usage', model: 'tiny', inputTokens: 9, outputTokens: 1, cost: 1 };
      await view.answer({ type: 'reasoning', text: 'Hm' }, question, usage, { type: 'cut-off', reason: 'length' });
    }
    expect(view.root.textContent).not.to.match(/turn|round|next|token|tiny|cost|\$|Hm|agent/i);
    expect(controlsOf(view)).to.deep.equal([...Array(4).fill('Copy'), 'Add to the message', 'Message', 'Send']);
  });

  it('shows a decision’s options, and leaves them to the author', async () => {
    const { part } = await simple({ mode: 'decide', options: ['yes', 'no'] });
    expect(part('options').localName).to.equal('div');
  });

  it('greets with faces that differ, also where initials are the same', async () => {
    const agents = [{ name: 'Triage' }, { name: 'Technical' }];
    const { texts } = await mount({ agents, properties: { view: 'simple', greeting: 'Hello' } });
    expect(texts('avatar')).to.deep.equal(['Tr', 'Te']);
  });

  it('asks for an approval, then lists the arguments, and then has the buttons', async () => {
    const view = await simple();
    await view.say('Go');
    const reply = await view.nextCall();
    reply.say({ type: 'tool', id: 'call', name: 'refund', input: { cents: 49 }, state: 'approval', approvalId: 'a' });
    reply.end();
    await until(() => view.button('Approve'));
    expect(view.part('tool').innerText.trim()).to.match(/^Atlas wants to use refund\.\s+cents\s+49\s+Approve\s+Deny$/);
  });

  it('has no Send where the backend takes no messages', async () => {
    const { part } = await simple({ restrictions: { messages: 'Only the agents speak here.' } });
    expect([part('send'), textOf(part('hint'))]).to.deep.equal([undefined, 'Only the agents speak here.']);
  });

  it('calls no model for Enter in an empty composer', async () => {
    const { part, calls } = await simple({ messages: history(2) });
    await click(part('composer'));
    await press('Enter');
    await click(part('send'));
    await frames(2);
    expect(calls).to.deep.equal([]);
  });

  it('puts another person on the left, under their name', async () => {
    const theirs = { role: 'user', name: 'Support team', personId: 'staff', text: 'Hello' };
    const { parts } = await simple({ messages: [{ role: 'user', text: 'Hi' }, theirs] });
    const [own, other] = parts('body').map((body) => body.getBoundingClientRect());
    const name = parts('author')[1].getBoundingClientRect();
    expect([own.left > 400, other.left < 100, name.width > 50, name.bottom <= other.top]).not.to.include(false);
  });

  it('tells a customer what a failure means, and the console what it was', async () => {
    const { say, answer, part } = await simple();
    const [warnings, { warn }] = [[], console];
    console.warn = (text) => warnings.push(text);
    await say('Hi');
    await answer(new Error('The key has expired.'));
    console.warn = warn;
    expect(textOf(part('error'))).to.equal('That could not be answered. Please try again. Retry');
    expect(warnings).to.deep.equal(['agent-roundtable: The key has expired.']);
  });

  it('gives a message a menu once the page has an action for it', async () => {
    const { panel, part, item } = await simple({ messages: history(2) });
    panel.append(Object.assign(document.createElement('button'), { slot: 'message-action', textContent: 'Report' }));
    await click(await until(() => part('actions')));
    await item('Report');
  });
});

describe('a transcript', () => {
  it('shows all of a long thread from its top, without a control, and stays put as it grows', async () => {
    const view = await mount({ messages: history(300), properties: { view: 'transcript', feedback: true } });
    const { panel, store, part, parts, answer } = view;
    await until(() => parts('body').length === 300);
    void store.nextTurn();
    await answer('More');
    expect([part('thread').scrollTop, parts('body').length, controlsOf(view)]).to.deep.equal([0, 301, []]);
    expect(panel.offsetHeight).to.equal(500);

    panel.style.height = '';
    expect(part('thread').scrollHeight).to.equal(part('thread').clientHeight);
  });

  it('of a store shows no whisper, no reasoning and no reason for a failure', async () => {
    const { store, part, answer, nextCall, idle } = await mount({ properties: { view: 'transcript' } });
    void store.send('Secret question', { to: ['atlas'] });
    await answer('Secret answer');
    void store.send('Open question');
    const reply = await nextCall();
    reply.say({ type: 'reasoning', text: 'Secret thought' });
    reply.say(new Error('Secret cause'));
    await idle();
    await until(() => part('error'));
    expect(part('thread').innerText)
      .to.match(/Open question.*Atlas could not answer\./s)
      .and.not.match(/secret/i);
    expect(part('reasoning')).to.equal(undefined);
  });

  it('becomes a chat again, whose composer completes mentions', async () => {
    const { panel, part, root } = await mount({ messages: history(2), properties: { view: 'transcript' } });
    panel.view = 'full';
    await until(() => part('composer') && part('message-tool'));
    await click(part('composer'));
    await type('@');
    await until(() => root.querySelector('[role=option]'));
  });
});

describe('only controls that work:', () => {
  const entries = async ({ texts }, opener) => {
    await click(opener);
    const labels = texts('menu-item');
    await press('Escape');
    return labels.join('|');
  };

  it('a visitor may change their own words, and nothing else', async () => {
    const [question, answer] = history(2);
    const view = await mount({ messages: [{ ...question, personId: 'me' }, answer], rights: VISITOR, personId: 'me' });
    const [own, reply] = view.parts('actions');
    expect(await entries(view, own)).to.match(/Edit.*Leave out.*Delete/);
    expect(await entries(view, reply))
      .to.match(/Regenerate/)
      .and.not.match(/Edit|Leave out|Delete/);
    expect(await entries(view, view.part('more')))
      .to.match(/Export/)
      .and.not.match(/Clear|Import/);
  });

  it('a visitor is not asked to unmute', async () => {
    const { part } = await mount({ agents: [{ name: 'Ada', muted: true }], rights: VISITOR });
    expect(textOf(part('notice'))).to.equal('No agent can answer yet.');
  });

  it('someone who becomes a reader during a run is left with reading', async () => {
    const view = await mount({ messages: history(2), properties: { feedback: true } });
    void view.store.run({ turns: 3 });
    await view.nextCall();
    expect(controlsOf(view)).to.include.members(['Stop', 'Pause', 'Good answer', 'Regenerate']);
    view.store.configure({ rights: READER });
    await frames(1);
    expect([...new Set(controlsOf(view))]).to.have.members(['Actions', 'Copy', 'More']);
    expect(textOf(view.part('hint'))).to.equal('You may only read this conversation.');
  });

  it('a reader sees that a tool waits for approval, and is not asked for it', async () => {
    const view = await mount();
    await view.say('Go');
    const reply = await view.nextCall();
    reply.say({ type: 'tool', id: 'call', name: 'refund', state: 'approval', approvalId: 'a' });
    reply.end();
    await until(() => view.button('Approve'));
    view.store.configure({ rights: READER });
    await until(() => !view.button('Approve'));
    expect(textOf(view.part('tool'))).to.equal('refund Waiting for approval');
  });

  it('Regenerate waits while an agent speaks, and says so', async () => {
    const { store, root, nextCall, idle, calls } = await mount({ messages: history(2) });
    const icon = root.querySelector('[aria-label=Regenerate]');
    void store.nextTurn();
    const call = await nextCall();
    expect([icon.ariaDisabled, icon.title]).to.deep.equal([
      'true',
      'An agent is speaking. Wait for the reply, or stop it first.',
    ]);
    call.say('Done');
    call.end();
    await idle();
    await frames(1);
    await click(icon);
    await until(() => calls.length === 2);
  });
});

describe('a notice', () => {
  it('shows once for one cause, and goes with the next thing that the person does', async () => {
    const { store, texts, say, button } = await mount();
    for (const kind of ['fault', 'unsaved']) store.notify({ kind, detail: 'The disk is full.' });
    await frames(1);
    expect(texts('notice')).to.deep.equal(['The disk is full. Dismiss']);
    await click(button('Dismiss'));

    store.configure({ draftTo: ['gone'] });
    await say('Psst');
    await until(() => texts('notice').length === 1);
    store.configure({ draftTo: undefined });
    await say('!');
    await until(() => store.$messages.get().length && !texts('notice').length);
  });
});

describe('height: auto', () => {
  it('lets a widget grow with its thread, which one without a height does not', async () => {
    const { store } = await mount({ messages: history(30) });
    const widget = Object.assign(document.createElement('agent-roundtable'), { store });
    document.body.append(widget);
    await frames(3);
    const usual = widget.offsetHeight;
    widget.style.height = 'auto';
    await until(() => widget.offsetHeight > 2000);
    widget.style.height = '';
    await until(() => widget.offsetHeight === usual);
    widget.remove();
    expect(usual).to.be.within(500, 600);
  });
});
