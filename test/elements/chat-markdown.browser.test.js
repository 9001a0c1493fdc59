import { expect } from 'chai';
import { ChatMarkdown, registerExtension } from '../../src/index.js';
import { until } from './conversation-panel/support.js';

async function mount(properties) {
  const element = Object.assign(new ChatMarkdown(), properties);
  document.body.replaceChildren(element);
  await element.updateComplete;
  return { element, find: (selector) => element.shadowRoot.querySelector(selector) };
}

describe('<chat-markdown>', () => {
  it('shows its text as a reply would, with HTML as text', async () => {
    const { find } = await mount({ text: '**Bold** <img src=x> $x^2$' });
    expect(find('[part=body] strong').textContent).to.equal('Bold');
    expect(find('[part=body]').textContent).to.contain('<img src=x>');
    await until(() => find('math msup'));
  });

  it('closes open markup only while it streams, and keeps its nodes', async () => {
    const { element, find } = await mount({ text: 'One\n\n**Two', streaming: true });
    const first = find('p');
    element.text += ' and three';
    await element.updateComplete;
    expect(find('strong').textContent).to.equal('Two and three');
    element.streaming = false;
    await element.updateComplete;
    expect(find('p:last-child').textContent).to.equal('**Two and three');
    expect(find('p') === first).to.equal(true);
  });

  it('takes any other text, or none', async () => {
    const { element } = await mount({});
    for (const text of ['Long enough', 'Short', null, 7, '', 'Back']) {
      element.text = text;
      await element.updateComplete;
      expect(element.shadowRoot.textContent).to.equal(`${text ?? ''}`);
    }
  });

  it('follows its language and its image origins', async () => {
    const { element, find } = await mount({ text: '![A chart](/chart.png)\n\n```\na\n```' });
    expect(find('img')).to.equal(null);
    element.setAttribute('image-origins', 'self');
    await until(() => find('img'));
    element.lang = 'de';
    await until(() => find('[data-copy]').textContent === 'Kopieren');
  });

  it("draws an extension's fence", async () => {
    customElements.define('note-diagram', class extends HTMLElement {});
    const unregister = registerExtension({ name: 'diagrams', fences: { diagram: { element: 'note-diagram' } } });
    const { find } = await mount({ text: '```diagram\na -> b\n```' });
    const element = find('note-diagram');
    unregister();
    expect(element.code).to.equal('a -> b');
  });
});
