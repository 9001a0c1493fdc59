import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  click,
  distanceFromEnd,
  frames,
  history,
  isInView,
  mount,
  pressShiftEnter,
  textOf,
  unmountAll,
  until,
} from './support.js';

async function mountThread(length) {
  const mounted = await mount({ messages: history(length) });
  const thread = mounted.part('thread');
  const inView = () => mounted.parts('body').filter((body) => isInView(body, thread));
  const sees = (number) => inView().some((body) => textOf(body).startsWith(`#${number} `));
  await until(() => sees(length - 1));
  await frames(3);
  return { ...mounted, thread, inView, sees };
}

describe('scrolling the thread', () => {
  afterEach(unmountAll);

  it('follows a reply until the reader moves away, and offers a way back', async () => {
    const { store, nextCall, thread, part, bodies } = await mountThread(20);
    void store.nextTurn();
    const call = await nextCall();
    const grow = async (word) => {
      call.say(`${'Line\n\n'.repeat(20)}${word}\n\n`);
      await until(() => bodies().at(-1).endsWith(word));
      await frames(2);
    };
    await grow('one');
    expect(distanceFromEnd(thread)).to.be.below(2);
    expect(part('latest')).to.equal(undefined);

    const top = (thread.scrollTop -= 10);
    await grow('two');
    expect(thread.scrollTop).to.equal(top);

    await click(part('latest'));
    await grow('three');
    expect(distanceFromEnd(thread)).to.be.below(2);
    expect(part('latest')).to.equal(undefined);
  });

  it('is at the end of new text before the frame that paints it', async () => {
    const { store, nextCall, thread, bodies } = await mountThread(20);
    void store.nextTurn();
    const call = await nextCall();
    call.say('First\n\n');
    await until(() => bodies().at(-1) === 'First');
    await frames(2);
    const distance = new Promise((resolve) =>
      new MutationObserver(() => resolve(distanceFromEnd(thread))).observe(thread, { subtree: true, childList: true }),
    );
    call.say('Line\n\n'.repeat(20));
    expect(await distance).to.be.below(2);
  });

  it('renders all of a thread of 100 messages, for the browser’s find', async () => {
    const { bodies, sees } = await mountThread(100);
    await until(() => bodies().length === 100);
    expect(bodies()[0]).to.equal('#0 question');
    expect(sees(99)).to.equal(true);
  });

  it('opens 10,000 messages by rendering about a screen of them', async () => {
    const { bodies } = await mountThread(10_000);
    expect(bodies().length).to.be.below(25);
  });

  for (const length of [10_000, 130]) {
    it(`moves by exactly what is scrolled, up and down, with a bounded number of rows (${length} messages)`, async () => {
      const { thread, inView, bodies } = await mountThread(length);
      for (const distance of [...Array(40).fill(-380), ...Array(20).fill(380)]) {
        const body = distance < 0 ? inView()[0] : inView().at(-1);
        const before = body.getBoundingClientRect().top + thread.scrollTop;
        thread.scrollTop += distance;
        const expected = before - thread.scrollTop;
        await frames(2);
        expect(body.getBoundingClientRect().top).to.be.closeTo(expected, 2);
        expect(bodies().length).to.be.at.most(120);
      }
    });
  }

  it('goes to the first message with Home and to the last with End', async () => {
    const { thread, sees, bodies } = await mountThread(10_000);
    thread.focus();
    await sendKeys({ press: 'Home' });
    await until(() => sees(0));
    expect(bodies().length).to.be.below(60);
    await sendKeys({ press: 'End' });
    await until(() => sees(9999));
  });

  it('keeps the reader’s place when turns go on, the width changes or the panel is moved', async () => {
    const { thread, inView, store, answer, panel } = await mountThread(2000);
    thread.scrollTop = thread.scrollHeight / 2;
    await until(() => inView().length > 2);
    await frames(10);
    const [body] = inView();
    const { top } = body.getBoundingClientRect();
    void store.nextTurn();
    await answer('New');
    panel.style.width = '400px';
    await frames(2);
    document.body.append(panel);
    await frames(3);
    expect(body.getBoundingClientRect().top).to.be.closeTo(top, 2);
  });

  it('goes back to the end when the person sends', async () => {
    const { thread, say, answer, inView, sees } = await mountThread(2000);
    thread.scrollTop = 0;
    await until(() => sees(0));
    await say('back');
    await answer('Welcome');
    expect(inView().map(textOf).slice(-2)).to.deep.equal(['back', 'Welcome']);
  });

  it('shows the newest match before the older messages have loaded', async () => {
    const { part, button, sees, store } = await mountThread(3000);
    store.loadEarlier = () => new Promise(() => {});
    await click(part('more'));
    await click(await until(() => button('Search')));
    await until(() => part('search')?.matches(':focus-within'));
    await sendKeys({ type: '#2951' });
    await until(() => sees(2951) && CSS.highlights.has('roundtable-match'));
    expect(textOf(part('search'))).to.include('Searching…');
    await sendKeys({ press: 'Escape' });
  });

  it('searches the whole thread and jumps to each match', async () => {
    const { part, button, sees, root } = await mountThread(3000);
    await click(part('more'));
    await click(await until(() => button('Search')));
    await until(() => part('search')?.matches(':focus-within'));
    await sendKeys({ type: '#12' });
    await until(() => textOf(part('search')).includes('1 of 111') && sees(1299));
    await pressShiftEnter();
    await until(() => sees(12));
    await sendKeys({ type: '1 ANSWER' });
    await until(() => textOf(part('search')).includes('1 of 1 ') && sees(121));
    expect([...CSS.highlights.get('roundtable-match')].map(String)).to.deep.equal(['#121 answer']);
    await sendKeys({ type: '(' });
    await until(() => textOf(part('search')).includes('No matches'));
    await sendKeys({ press: 'Escape' });
    expect(part('search')).to.equal(undefined);
    expect(root.activeElement === part('thread')).to.equal(true);
  });
});
