import { html, type TemplateResult } from 'lit';
import { DEFAULT_RUN_TURNS, type RunCaps } from '../../../../core/index.js';
import { plural } from '../../../../language/index.js';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { chooseAgent } from './choose-agent.js';
import { debateItems } from './debate.js';
import { outboxOf } from './outbox.js';
import { strings } from './strings.js';

const ROUND_CHOICES = [1, 3, 5];
const NUMERIC_CAPS = ['rounds', 'turns', 'maxTokens', 'maxCost'] as const;

/** The limits that were last typed into each panel. */
const lastCaps = new WeakMap<PanelContext, RunCaps>();

export function toggleRunMenu(panel: PanelContext, button: HTMLButtonElement): void {
  const { store, t } = panel;
  const agents = store.$agents.get();
  const noAgents = agents.length ? undefined : t(strings.noAgents);
  const run = store.$run.get();
  const refusal = run && run.status !== 'ended' ? t(strings.alreadyRunning) : noAgents;
  const nothingSaid = store.$messages.get().length ? undefined : t(strings.nothingSaid);
  const summary = {
    title: t(strings.summariseTitle),
    label: t(strings.summariser),
    confirmLabel: t(strings.summariseConfirm),
  };
  toggleMenu(button, t(strings.run), [
    ...ROUND_CHOICES.map((rounds) => ({
      label: t(plural(strings.runRounds, rounds), rounds),
      refusal,
      choose: () => start(panel, { rounds }),
    })),
    { label: t(strings.runWithLimits), refusal, choose: () => askForCaps(panel) },
    {
      label: t(strings.summarise),
      refusal: t(store.$restrictions.get().summary) ?? noAgents ?? nothingSaid,
      choose: () => chooseAgent(panel, { ...summary, agents }, (id) => store.summarize(id)),
    },
    ...debateItems(panel),
  ]);
}

/** In an empty thread the draft is what the agents are to discuss, so it is sent first. */
function start({ store, thread, attempt }: PanelContext, caps: RunCaps): void {
  const topic = store.$messages.get().length ? '' : store.$draft.get();
  thread.follow();
  void attempt(async () => {
    if (!topic.trim()) return store.run(caps);
    store.setDraft('');
    let unlisten = (): void => undefined;
    const posted = new Promise((resolve) => (unlisten = store.$messages.listen(resolve)));
    try {
      await Promise.race([posted, outboxOf(store).send(topic)]).finally(unlisten);
    } catch (error) {
      store.setDraft([topic, store.$draft.get()].filter(Boolean).join('\n'));
      throw error;
    }
    return store.run(caps);
  });
}

function askForCaps(panel: PanelContext): void {
  const { t } = panel;
  const caps = lastCaps.get(panel) ?? { rounds: 3 };
  const numberField = (name: (typeof NUMERIC_CAPS)[number]): TemplateResult => {
    const [min, step] = name === 'maxCost' ? ['0.000001', 'any'] : ['1', '1'];
    return html`<label>
      <span>${t(strings.caps[name])}</span>
      <input type="number" name=${name} min=${min} step=${step} value=${caps[name] ?? ''} />
    </label>`;
  };
  openDialog(panel, {
    title: t(strings.runTitle),
    content: html`<p>${t(strings.runExplained, DEFAULT_RUN_TURNS)}</p>
      <div class="pairs">${NUMERIC_CAPS.map(numberField)}</div>
      <label><span>${t(strings.stopPhrase)}</span><input name="stopPhrase" value=${caps.stopPhrase ?? ''} /></label>`,
    confirmLabel: t(strings.run),
    confirm(field) {
      const chosen: RunCaps = { stopPhrase: field('stopPhrase') || undefined };
      for (const name of NUMERIC_CAPS) if (field(name)) chosen[name] = Number(field(name));
      lastCaps.set(panel, chosen);
      start(panel, chosen);
    },
  });
}
