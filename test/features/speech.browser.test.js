import { expect } from 'chai';
import { createConversationStore, loadSpeech, registerExtension } from '../../src/index.js';
import { fakeSpeech } from '../support/fake-speech.js';
import { click, frames, mount, textOf, unmountAll, until } from './support.js';

const voice = (name, lang = 'en-US', localService = true) => ({ name, lang, localService });
const VOICES = [voice('Cloud', 'en-US', false), voice('Anna', 'de-DE'), voice('Kim'), voice('Lee', 'en_GB')];
const reply = (text) => ({ role: 'agent', agentId: 'atlas', text });
let fake, unregister;

async function open(speech, options) {
  fake = fakeSpeech(VOICES);
  unregister = registerExtension(await loadSpeech(speech));
  const view = await mount(options);
  const turn = (...events) => Promise.all([view.store.nextTurn(), view.answer(...events)]);
  return { ...view, turn, isOn: (name) => view.part(name).ariaPressed === 'true' };
}
const said = () => fake.spoken.map(({ text }) => text);

afterEach(async () => {
  unregister?.();
  await unmountAll();
});

describe('reading aloud', () => {
  it('is silent until the person turns it on, and leaves out what was there before', async () => {
    const { part, turn } = await open({ readAloud: true }, { messages: [reply('Old.')] });
    expect(part('dictate')).to.equal(undefined);
    await turn('Unheard.');
    await click(part('read-aloud'));
    await turn({ type: 'reasoning', text: 'Hm.' }, 'Heard.');
    await until(() => fake.spoken.length);
    expect(said()).to.deep.equal(['Heard.']);
  });

  it('says words, and no markup', async () => {
    const { turn } = await open({ readAloud: 'auto' });
    await turn(
      '# Plan\n**Go** to [the shop](https://a.test/b)[^1]. See https://b.test/c?d <b>now</b>\n\n- `one`\n- $x+1$ or $\\frac12$\n\n' +
        '```js\nlet a;\n```\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n![x](https://a.test/x.png)\n\nEnd',
    );
    await until(() => said().includes('End'));
    expect(said().map((text) => text.replace(/ +/g, ' '))).to.deep.equal(
      'Plan|Go to the shop.|See b.test now|one|x+1 or formula|Code block.|A, B|1, 2|End'.split('|'),
    );
  });

  it('gives each agent its own sound, from the voices on the device unless the page names one', async () => {
    const agents = ['Atlas', 'Birch', 'Cedar', 'Dune'].map((name) => ({ name }));
    const { panel, turn } = await open({ readAloud: 'auto', voices: { DUNE: ['Absent', 'cloud'] } }, { agents });
    panel.lang = 'en';
    for (const { name } of agents) await turn(name);
    await until(() => fake.spoken.length === 4);
    expect(fake.spoken.map(({ text, voice, pitch }) => `${text} ${voice.name} ${pitch}`)).to.deep.equal([
      'Atlas Kim 1',
      'Birch Lee 1',
      'Cedar Kim 0.75',
      'Dune Cloud 1',
    ]);
  });

  it("reads the person's own whisper, and never another's", async () => {
    const { store, part } = await open({ readAloud: 'auto' });
    const whisper = (personId) => ({ ...reply(`For ${personId}`), status: 'complete', audience: ['atlas'], personId });
    const { messageActions } = await loadSpeech({ readAloud: true });
    store.configure({ personId: 'me' });
    const offers = (message) => messageActions({ store, t: String }, message).length;
    expect([offers(whisper('me')), offers(whisper('other'))]).to.deep.equal([1, 0]);
    expect(part('read-aloud').ariaLabel).to.equal('Read replies aloud');
  });

  const endings = {
    'the switch': ({ part }) => click(part('read-aloud')),
    'its menu': ({ act }) => act(0, 'Stop reading'),
    dictation: ({ part }) => click(part('dictate')),
    'deleting the reply': ({ store }) => store.deleteMessage(store.$messages.get()[0].id),
    'another conversation': ({ panel }) => (panel.store = createConversationStore()),
    'leaving the page': ({ panel }) => panel.remove(),
    unregistering: () => unregister(),
  };
  for (const [name, end] of Object.entries(endings)) {
    it(`starts from a reply's menu, and ends with ${name}`, async () => {
      const view = await open({ readAloud: true, dictation: true }, { messages: [reply('One. Two.')] });
      fake.isHeld = true;
      await view.act(0, 'Read aloud');
      await until(() => fake.current);
      await end(view);
      await until(() => !fake.current);
      await frames(3);
      expect(said()).to.deep.equal(['One.']);
    });
  }

  it('says why it failed, and reads the next reply all the same', async () => {
    const { part, turn } = await open({ readAloud: 'auto' });
    fake.isHeld = true;
    await turn('One. Two.');
    (await until(() => fake.current)).onerror({ error: 'synthesis-failed' });
    expect(textOf(await until(() => part('notice')))).to.contain('could not read this aloud (synthesis-failed)');
    await turn('Three.');
    await until(() => fake.spoken.length > 1);
    expect(said()).to.deep.equal(['One.', 'Three.']);
  });
});

describe('dictation', () => {
  it('adds to what is typed, keeps unconfirmed words, and sends nothing', async () => {
    const { store, part, isOn } = await open({ dictation: true });
    store.setDraft('Hello');
    await frames(2);
    await click(part('dictate'));
    const [recognition] = fake.recognitions;
    recognition.hear('their', false);
    await until(() => textOf(part('dictated')) === 'their');
    recognition.hear(' there');
    store.setDraft(`${store.$draft.get()},`);
    recognition.hear('friend', false);
    await frames(2);
    await click(part('dictate'));
    await until(() => !isOn('dictate'));
    expect(part('composer').value).to.equal('Hello there, friend');
    expect(store.$messages.get()).to.deep.equal([]);
  });

  it('closes the microphone when the panel shows another conversation, whose draft stays empty', async () => {
    const { panel, store, part } = await open({ dictation: true });
    await click(part('dictate'));
    fake.recognitions[0].hear('secret', false);
    panel.store = createConversationStore();
    await until(() => !fake.recognitions[0].isOpen);
    expect([store.$draft.get(), panel.store.$draft.get()]).to.deep.equal(['secret', '']);
  });

  it("listens in the panel's language, and says in it that the microphone was refused", async () => {
    const { panel, part } = await open({ dictation: true });
    panel.lang = 'de-AT';
    await until(() => part('dictate').ariaLabel === 'Diktieren');
    await click(part('dictate'));
    expect(fake.recognitions[0].lang).to.equal('de-AT');
    fake.recognitions[0].onerror({ error: 'not-allowed' });
    expect(textOf(await until(() => part('notice')))).to.contain('Erlaube dieser Seite das Mikrofon');
  });

  it('has no button in a browser that lacks it', async () => {
    fakeSpeech();
    delete globalThis.SpeechRecognition;
    delete globalThis.webkitSpeechRecognition;
    unregister = registerExtension(await loadSpeech({ dictation: true }));
    expect((await mount()).part('dictate')).to.equal(undefined);
  });
});
