import { expect } from 'chai';
import { openMention } from '../../src/features/mentions/completion/matches.js';
import { click, frames, mount, press, textOf, type, unmountAll, until } from './support.js';

afterEach(unmountAll);

const agents = ['Émeraude', 'Сова', '先生', 'Data Critic', 'Data'].map((name, index) => ({ id: `a${index}`, name }));

describe('completing a mention', () => {
  const OFFERS = {
    '@em': ['Émeraude'],
    'Well, @сО': ['Сова'],
    'では＠先': ['先生'],
    '@data': ['Data', 'Data Critic'],
    '@crit': ['Data Critic'],
    'me@da': undefined,
    '```\n@da': undefined,
    '@ ': undefined,
    '@Data says': undefined,
  };
  for (const [typed, names] of Object.entries(OFFERS)) {
    it(`offers ${names ?? 'nobody'} after ${JSON.stringify(typed)}`, () => {
      expect(openMention(typed, agents)?.agents.map(({ name }) => name)).to.deep.equal(names);
    });
  }

  it('works from the keyboard, tells a screen reader the option, and directs the turn', async () => {
    const { part, all, root, nextCall, calls } = await mount({ agents });
    await click(part('composer'));
    await type('@da');
    await until(() => all('[role=option]').length === 2);
    await press('ArrowDown');
    await press('ArrowDown');
    expect(textOf(root.getElementById(part('composer').getAttribute('aria-activedescendant')))).to.match(/Critic$/);
    await press('Enter');
    await type('check');
    expect([part('composer').value, calls.length]).to.deep.equal(['@Data Critic check', 0]);
    expect(textOf(root.getElementById('hint'))).to.equal('Next: Data Critic');
    await press('Enter');
    expect((await nextCall()).turn.agent.name).to.equal('Data Critic');
  });

  it('takes a click, closes on Escape, and lets Enter send after a whole name', async () => {
    const { part, all, nextCall } = await mount({ agents });
    await click(part('composer'));
    await type('@');
    await click(await until(() => all('[role=option]')[1]));
    await type('and @');
    await until(() => all('[role=option]').length);
    await press('Escape');
    expect(all('[role=option]')).to.have.length(0);
    await type('Data');
    await press('Enter');
    expect((await nextCall()).turn.messages[0].text).to.equal('@Сова and @Data');
    expect(all('[role=option]')).to.have.length(0);
  });
});

describe('whispers', () => {
  async function whisperingToBirch() {
    const view = await mount();
    await view.choose(view.part('add'), 'Whisper');
    await click((await view.dialog()).querySelector('[value=birch]'));
    await view.confirm();
    return view;
  }

  it('marks the question and the answer, and stays on until it is turned off', async () => {
    const { say, answer, texts, all, nextCall, root, part } = await whisperingToBirch();
    expect(root.activeElement === part('composer')).to.equal(true);
    await say('A secret');
    await answer('Kept.');
    await until(() => texts('mark').length === 3);
    expect(texts('mark')).to.deep.equal(['Whisper to Birch', 'Whisper to you', 'Whispering to Birch ×']);
    await click(all('[aria-label="Stop whispering"]')[0]);
    await say('@Cedar in public');
    expect((await nextCall()).turn.messages.map(({ text }) => text)).to.deep.equal(['@Cedar in public']);
  });

  it('never turns public when the addressee is removed', async () => {
    const { say, store, part, calls } = await whisperingToBirch();
    store.removeAgent('birch');
    await say('A secret');
    await until(() => textOf(part('notice'))?.includes('has been removed'));
    await frames(2);
    expect([part('composer').value, calls.length]).to.deep.equal(['A secret', 0]);
  });

  it('says that the addressee of a held whisper is gone', async () => {
    const { store, part } = await mount();
    void store.send('One');
    void store.send('A secret', { to: ['birch'] });
    await until(() => textOf(part('waiting'))?.includes('Whisper to Birch'));
    store.removeAgent('birch');
    await until(() => textOf(part('waiting')).includes('an agent that it is for has been removed'));
  });

  it('is not offered where the backend keeps one thread', async () => {
    const { store, part, item, texts } = await mount();
    store.configure({ adapter: { ...store.$settings.get().adapter, directsTurns: true } });
    await click(part('add'));
    await item('Attach');
    expect(texts('menu-item').join()).not.to.contain('Whisper');
  });
});
