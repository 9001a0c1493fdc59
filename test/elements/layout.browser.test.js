import { expect } from 'chai';
import '../../src/index.js';

const bottomOf = (element) => element.getBoundingClientRect().bottom;

describe('the built-in layout', () => {
  afterEach(() => document.querySelector('agent-roundtable').remove());

  for (const size of ['', 'height: 900px', 'height: 300px', 'min-height: 900px', 'max-height: 400px']) {
    it(`ends with the panel's footer, for few agents and for many, given ${size || 'no height'}`, async () => {
      const roundtable = document.body.appendChild(document.createElement('agent-roundtable'));
      roundtable.style.cssText = size;
      for (const count of [1, 30]) {
        roundtable.store.configure({
          agents: Array.from({ length: count }, (_, index) => ({ name: `Agent ${index}` })),
        });
        await roundtable.updateComplete;
        await new Promise(requestAnimationFrame);
        const panel = roundtable.shadowRoot.querySelector('conversation-panel');
        expect(bottomOf(panel)).to.be.closeTo(bottomOf(roundtable) - 1, 0.5);
        expect(bottomOf(panel.shadowRoot.querySelector('[part~=footer]'))).to.be.within(
          bottomOf(panel) - 16,
          bottomOf(panel),
        );
      }
    });
  }
});
