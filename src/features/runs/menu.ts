import { html, type TemplateResult } from 'lit';
import { DEFAULT_RUN_TURNS, type RunCaps } from '../../core/index.js';
import { plural } from '../../language/index.js';
import type { Action, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

const ROUND_CHOICES = [1, 3, 5];
const NUMERIC_CAPS = ['rounds', 'turns', 'maxTokens', 'maxCost'] as const;

/** The limits that were last typed into each panel. */
const lastCaps = new WeakMap<Panel, RunCaps>();

export function runActions(panel: Panel): Action[] {
  const { store, t } = panel;
  if (store.$refusals.get()['start-run']) return [];
  const noAgents = store.$agents.get().length ? undefined : t(strings.noAgents);
  const run = store.$run.get();
  const refusal = run && run.status !== 'ended' ? t(strings.alreadyRunning) : noAgents;
  // Later the composer's own button does this.
  const opening = { label: t(strings.open), refusal, run: () => store.nextTurn() };
  return [
    ...(store.$messages.get().length ? [] : [opening]),
    ...ROUND_CHOICES.map((rounds) => ({
      label: t(plural(strings.runRounds, rounds), rounds),
      refusal,
      run: () => start(panel, { rounds }),
    })),
    { label: t(strings.runWithLimits), refusal, run: askForCaps },
  ];
}

/** In an empty thread the draft is what the agents are to discuss, so it is sent first. */
async function start({ store, follow, sendDraft }: Panel, caps: RunCaps): Promise<void> {
  // The person may stop whispering while the draft is on its way.
  const to = store.$settings.get().draftTo ?? null;
  follow();
  if (!store.$messages.get().length && store.$draft.get().trim()) {
    let unlisten = (): void => undefined;
    const posted = new Promise((resolve) => (unlisten = store.$messages.listen(resolve)));
    await Promise.race([posted, sendDraft()]).finally(unlisten);
  }
  await store.run(caps, { to });
}

function askForCaps(panel: Panel): void {
  const { t } = panel;
  const caps = lastCaps.get(panel) ?? { rounds: 3 };
  const numberField = (name: (typeof NUMERIC_CAPS)[number]): TemplateResult => {
    const [min, step] = name === 'maxCost' ? ['0.000001', 'any'] : ['1', '1'];
    return html`<label>
      <span>${t(strings.caps[name])}</span>
      <input type="number" name=${name} min=${min} step=${step} value=${caps[name] ?? ''} />
    </label>`;
  };
  panel.openDialog({
    title: t(strings.runTitle),
    content: html`<p>${t(strings.runExplained, DEFAULT_RUN_TURNS)}</p>
      <div class="pairs">${NUMERIC_CAPS.map(numberField)}</div>
      <label><span>${t(strings.stopPhrase)}</span><input name="stopPhrase" value=${caps.stopPhrase ?? ''} /></label>`,
    confirmLabel: t(strings.run),
    confirm(field) {
      const chosen: RunCaps = { stopPhrase: field('stopPhrase') || undefined };
      for (const name of NUMERIC_CAPS) if (field(name)) chosen[name] = Number(field(name));
      lastCaps.set(panel, chosen);
      void panel.attempt(() => start(panel, chosen));
    },
  });
}
