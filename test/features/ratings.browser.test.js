import { expect } from 'chai';
import { click, frames, mount, press, type, unmountAll, until } from './support.js';

afterEach(unmountAll);

const messages = [
  { role: 'user', text: 'Question' },
  { role: 'agent', agentId: 'atlas', text: 'Answer' },
];

describe('ratings', () => {
  it('show under replies only while the page asks for feedback', async () => {
    const { panel, parts } = await mount({ messages });
    expect(parts('rate-up')).to.have.length(0);
    panel.toggleAttribute('feedback');
    await frames(1);
    expect([parts('rate-up').length, parts('rate-down').length]).to.deep.equal([1, 1]);
  });

  it('are given, commented on, changed and taken back by keyboard, and each step is stored and announced', async () => {
    const { panel, store, root, part, dialog, confirm } = await mount({ messages, properties: { feedback: true } });
    const heard = [];
    panel.addEventListener('rating', ({ detail }) => heard.push([detail.rating, detail.comment, detail.message.meta]));

    part('rate-down').focus();
    await press('Enter');
    await until(() => part('rating-comment'));
    expect([root.activeElement === part('rate-down'), part('rate-down').ariaPressed]).to.deep.equal([true, 'true']);
    await press('Tab');
    await press('Enter');
    await dialog();
    await type(' Too <b>short</b> ');
    await confirm();
    await until(() => heard.length === 2);
    expect(await store.export('markdown')).to.contain('rated down: Too');
    await click(part('rate-up'));
    await until(() => heard.length === 3);
    part('rate-up').focus();
    await type(' ');
    await until(() => heard.length === 4);

    const ratingComment = 'Too <b>short</b>';
    expect(heard).to.deep.equal([
      ['down', undefined, { rating: 'down' }],
      ['down', ratingComment, { rating: 'down', ratingComment }],
      ['up', undefined, { rating: 'up' }],
      [null, undefined, undefined],
    ]);
  });
});
