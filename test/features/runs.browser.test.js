import { expect } from 'chai';
import { click, frames, mount, textOf, type, unmountAll, until } from './support.js';

afterEach(unmountAll);

const messages = [{ role: 'user', text: 'Discuss.' }];
const usage = (cost) => ({ type: 'usage', inputTokens: 60, outputTokens: 40, cost });
const cells = (row) => [...row.children].map(textOf);

describe('runs', () => {
  it('runs a round on the draft as its topic, pauses, resumes, and says why it ended', async () => {
    const { choose, part, answer, button, calls, store } = await mount();
    await click(part('composer'));
    await type('Picnic?');
    await choose(part('run-menu'), 'Run 1 round');
    await until(() => part('run'));
    await answer('Yes.');
    expect(textOf(part('run'))).to.include('Running round 1 of 1 · 1 turn');
    await until(() => calls.length === 2);
    await frames(2);
    await click(button('Pause'));
    await until(() => textOf(part('run')).includes('Pausing after this turn'));
    await answer('No.');
    expect([textOf(part('run').querySelector('b')), calls.length]).to.deep.equal(['Paused', 2]);
    await click(button('Resume'));
    await answer('Maybe.');
    expect(textOf(part('run'))).to.equal('The run ended after 3 turns: it reached its limit of 1 round.');
    expect(part('thread').contains(part('run'))).to.equal(true);
    expect(store.$messages.get().map(({ text }) => text)).to.deep.equal(['Picnic?', 'Yes.', 'No.', 'Maybe.']);
  });

  it('takes a cap on tokens from its form, and says that the cap ended it', async () => {
    const { choose, part, dialog, confirm, answer } = await mount({ messages });
    await choose(part('run-menu'), 'Run with limits');
    await click((await dialog()).querySelector('[name=maxTokens]'));
    await type('150');
    await confirm();
    await answer('One', usage());
    expect(textOf(part('run'))).to.include('100 of 150 tokens');
    await answer('Two', usage());
    expect(textOf(part('run'))).to.equal('The run ended after 2 turns: it reached its limit of 150 tokens.');
  });

  it('shows a run that the page started, and why a cost cap could not be kept', async () => {
    const { store, part, answer } = await mount({ messages });
    void store.run({ maxCost: 0.5 });
    await until(() => textOf(part('run'))?.includes('— of $0.50'));
    await answer('One', usage());
    expect(textOf(part('run'))).to.include('price is unknown, so the limit of $0.50 could not be kept');
  });

  it('stops a run', async () => {
    const { store, part, button, nextCall } = await mount({ messages });
    void store.run();
    const { signal } = await nextCall();
    await click(await until(() => button('Stop run')));
    await until(() => signal.aborted && textOf(part('run')).endsWith('it was stopped.'));
  });

  it('has the chosen agent summarise, and marks the summary', async () => {
    const { choose, part, dialog, confirm, answer, calls } = await mount({ messages });
    await choose(part('run-menu'), 'Summarise');
    (await dialog()).querySelector('select').value = 'cedar';
    await confirm();
    await answer('In short.');
    await until(() => textOf(part('mark')) === 'Summary');
    expect(calls[0].turn.agent.id).to.equal('cedar');
  });

  it('pauses, resumes and ends for a backend that takes commands, and only for such a one', async () => {
    const { store, choose, part, button, confirm, item, all } = await mount({ messages });
    await click(part('run-menu'));
    await item('Summarise');
    expect(all('[role=menuitem]').map(textOf).join()).not.to.include('debate');
    await click(part('run-menu'));

    const commands = [];
    const command = async (name) => void commands.push(name);
    store.configure({ adapter: { ...store.$settings.get().adapter, directsTurns: true, command } });
    await choose(part('run-menu'), 'Pause the debate');
    await click(await until(() => button('Resume')));
    await until(() => !part('run'));
    await choose(part('run-menu'), 'End the debate');
    expect(commands).to.deep.equal(['pause', 'resume']);
    await confirm();
    await until(() => commands[2] === 'end');
  });
});

describe('answers given at once', () => {
  it('stand side by side where there is room, above the summary', async () => {
    const { panel, say, answer, parts, part } = await mount({ mode: 'council' });
    await say('Well?');
    for (const text of ['One', 'Two', 'Three', 'All agree']) await answer(text);
    await until(() => textOf(part('mark')) === 'Summary');
    const linesAt = async (width) => {
      panel.style.width = width;
      await frames(2);
      const tops = parts('agent-message').map((each) => each.getBoundingClientRect().top);
      return tops.map((top) => [...new Set(tops)].indexOf(top));
    };
    expect(await linesAt('900px')).to.deep.equal([0, 0, 0, 1]);
    expect(await linesAt('600px')).to.deep.equal([0, 0, 1, 2]);
    expect(await linesAt('360px')).to.deep.equal([0, 1, 2, 3]);
  });
});

describe('the details view', () => {
  it('shows shares, tokens and cost, and never takes an unknown cost for nothing', async () => {
    const { say, answer, part, button, dialog } = await mount();
    await say('Go');
    await answer('a'.repeat(30), usage(0.02));
    await say('On');
    await answer('b'.repeat(10), usage());
    await click(part('more'));
    await click(await until(() => button('Cost and health')));
    const [agents, rounds] = (await dialog()).querySelectorAll('table');
    expect([...agents.tBodies[0].rows].map(cells)).to.deep.equal([
      ['Atlas', '75%', '1', '100', '$0.02'],
      ['Birch', '25%', '1', '100', '—'],
      ['Total', '2', '200', 'at least $0.02'],
    ]);
    expect(cells(rounds.rows[0]).at(-1)).to.equal('Health (local)');
    expect(cells(rounds.rows[1]).slice(0, 3)).to.deep.equal(['1', '200', 'at least $0.02']);
  });
});
