import { expect } from 'chai';
import { mount, show, texts, until } from './browser-support.js';

const drawnBy = (element) => ({ fences: { mermaid: { element } } });
customElements.define('test-diagram', class extends HTMLElement {});

describe("a fence that the page's own element draws", () => {
  it('is code until it closes, and then one element with all of its text', () => {
    const code = Array.from({ length: 99 }, (_, index) => `a${index} --> b`).join('\n');
    const closed = `1. See\n   \`\`\`Mermaid\n${code.replace(/^/gm, '   ')}\n   \`\`\`\n`;
    const text = `${closed}\nMore words`;
    const { body, view } = mount(drawnBy('test-diagram'));
    const seen = new Set();
    for (let end = 1; end <= text.length; end++) {
      view.update(text.slice(0, end), end === text.length);
      const diagram = body.querySelector('test-diagram');
      expect(!!diagram, text.slice(0, end)).to.equal(end >= closed.length);
      if (diagram) seen.add(diagram);
    }
    expect([...seen].map((diagram) => diagram.code)).to.deep.equal([code]);
  });

  it('stays code when the reply ends inside it, as do other languages', () => {
    const body = show('```constructor\na\n```\n\n````mermaid\nb\n```', drawnBy('test-diagram'));
    expect(texts(body, 'pre')).to.deep.equal(['a\n', 'b\n```\n']);
  });

  it('is code until the element is defined', async () => {
    const body = show('```mermaid\na\n```', drawnBy('late-diagram'));
    expect(texts(body, 'pre')).to.deep.equal(['a\n']);
    customElements.define('late-diagram', class extends HTMLElement {});
    await until(() => body.querySelector('late-diagram')?.code === 'a');
  });

  it('is code when the element throws, and the error is reported', () => {
    customElements.define(
      'broken-diagram',
      class extends HTMLElement {
        set code(code) {
          throw new Error(`Cannot draw ${code}`);
        }
      },
    );
    const { error } = console;
    const reported = [];
    console.error = (_text, { message }) => reported.push(message);
    const body = show('```mermaid\na\n```\n\nEnd', drawnBy('broken-diagram'));
    console.error = error;
    expect(texts(body, 'pre, p')).to.deep.equal(['a\n', 'End']);
    expect(reported).to.deep.equal(['Cannot draw a']);
  });
});
