import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import '../../../src/index.js';
import { click, textOf, until } from '../conversation-panel/support.js';

describe('a launcher in another language', () => {
  afterEach(() => document.body.replaceChildren());

  for (const [lang, dir, unread, tokens] of [
    ['de', 'ltr', 'Chat öffnen, 1 ungelesen', '1.200 Tokens'],
    ['ar-EG', 'rtl', 'فتح الدردشة، غير المقروء: ١', '١٬٢٠٠ رمز'],
  ]) {
    it(`greets, sends a suggestion, closes on Escape and counts the reply (${lang})`, async () => {
      let finish;
      const adapter = {
        async *respond() {
          await new Promise((resolve) => (finish = resolve));
          yield { type: 'text', text: 'Answer' };
          yield { type: 'usage', inputTokens: 1000, outputTokens: 200 };
        },
      };
      const roundtable = document.createElement('agent-roundtable');
      Object.assign(roundtable, { lang, dir, adapter, launcher: true, greeting: 'Hi', suggestions: ['Question'] });
      roundtable.append(Object.assign(document.createElement('chat-agent'), { name: 'Atlas' }));
      document.body.append(roundtable);
      const own = (selector) => roundtable.shadowRoot.querySelector(selector);
      const inPanel = (part) => own('conversation-panel').shadowRoot.querySelector(`[part=${part}]`);

      const button = await until(() => own('[part=launcher]'));
      expect(button.getBoundingClientRect().x < innerWidth / 2).to.equal(dir === 'rtl');
      await click(button);
      await until(() => inPanel('suggestion') && inPanel('composer').matches(':focus'));
      await Promise.all(
        own('dialog')
          .getAnimations()
          .map(({ finished }) => finished),
      );
      expect(textOf(inPanel('greeting'))).to.equal('Hi');
      expect(getComputedStyle(inPanel('composer')).direction).to.equal(dir);
      await click(inPanel('suggestion'));
      await until(() => finish && !inPanel('suggestion'));
      await sendKeys({ press: 'Escape' });
      await until(() => !own('dialog').open && button.matches(':focus'));

      finish();
      await until(() => button.ariaLabel === unread);
      expect(textOf(inPanel('tokens'))).to.equal(tokens);
    });
  }
});
