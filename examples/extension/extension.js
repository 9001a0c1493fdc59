import { registerExtension } from '/dist/agent-roundtable.js';

/** Draws a data part. It gets `data` again when a later part with the same id replaces this one. */
class ConfidenceGauge extends HTMLElement {
  set data({ percent }) {
    const label = document.createElement('label');
    label.append(Object.assign(document.createElement('meter'), { max: 100, value: percent }), ` ${percent}% sure`);
    this.replaceChildren(label);
  }
}

/** Draws a fence with one colour on each line. A model wrote `code`, so it is never used as HTML. */
class ColourPalette extends HTMLElement {
  set code(code) {
    const swatches = code.split(/\s+/).filter((colour) => CSS.supports('color', colour));
    this.replaceChildren(
      ...swatches.map((colour) => {
        const swatch = Object.assign(document.createElement('span'), { textContent: colour });
        swatch.style.cssText = 'display: inline-block; margin: 0.2em; padding: 0.2em 0.6em; border-top: 2em solid';
        swatch.style.borderColor = colour;
        return swatch;
      }),
    );
  }
}

customElements.define('confidence-gauge', ConfidenceGauge);
customElements.define('colour-palette', ColourPalette);

/** Each agent keeps the floor for `turns` replies. Settings are stored with the conversation. */
const streak = {
  name: 'streak',
  label: 'Streak',
  description: 'Each agent answers several times in a row.',
  settings: { turns: 3 },
  handleConversationProgression: () => ({ toEnable: [], toDisable: [] }),
  planTurn({ agents, pickedId, settings, state }) {
    const seated = agents.filter(({ muted }) => !muted).map(({ id }) => id);
    const place = seated.indexOf(state?.id);
    const due = place >= 0 && state.count < settings.turns ? state.id : seated[(place + 1) % seated.length];
    const id = pickedId ?? due;
    return { speakers: id ? [id] : [], state: { id, count: id === state?.id ? state.count + 1 : 1 } };
  },
};

/** The kit brings keys, retries, time limits and errors. This says only what to send and how to read the events. */
const studio = (options, { httpAdapter }) =>
  httpAdapter(options, {
    request: (turn, { history }) => ({ body: { name: turn.agent.name, history } }),
    decode: (reply) => ({
      read({ text, percent, done }) {
        reply.write('text', text);
        if (percent) reply.emit({ type: 'data', name: 'confidence', id: 'confidence', data: { percent } });
        if (done) reply.finished = true;
      },
    }),
  });

registerExtension({
  name: 'studio',
  parts: { confidence: { element: 'confidence-gauge', toText: ({ percent }) => `Confidence: ${percent}%` } },
  fences: { palette: { element: 'colour-palette' } },
  modes: [streak],
  backends: { studio },
});
