import { html, type TemplateResult } from 'lit';
import { optionsOf, ruleOf, throwIfRefused, type DecisionRule, type ModeSettings } from '../../../core/index.js';
import { adoptStyles } from '../../../elements/index.js';
import type { Panel } from '../../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

function renderFields({ root, t }: Panel, settings: ModeSettings): TemplateResult {
  adoptStyles(root, styles);
  return html`<label>
      ${t(strings.optionsField)}
      <textarea name="options" rows="4" dir="auto" .value=${optionsOf(settings).join('\n')}></textarea>
    </label>
    <p><small>${t(strings.optionsHint)}</small></p>
    <label class="choice">
      <input type="checkbox" name="unanimous" ?checked=${ruleOf(settings) === 'unanimous'} />${t(strings.unanimous)}
    </label>`;
}

/** People also paste a list with its bullets, or write all options on one line. */
function settingsIn(form: FormData): { options: string[]; rule: DecisionRule } {
  const typed = String(form.get('options')).trim();
  const lines = typed.split(/[\r\n]/.test(typed) ? /[\r\n]+/ : /[,;，、،]/);
  const options = optionsOf({ options: lines.map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, '')) });
  return { options, rule: form.has('unanimous') ? 'unanimous' : 'majority' };
}

export function editOptions(panel: Panel): void {
  const { store, t } = panel;
  panel.openDialog({
    title: t(strings.optionsTitle),
    content: renderFields(panel, store.$modeSettings.get()),
    confirmLabel: t(strings.save),
    confirm: (_field, form) => store.setModeSettings(settingsIn(form)),
  });
}

/** The draft is offered as the question, and leaves the composer once it is posted. */
export function putToVote(panel: Panel): void {
  const { store, attempt, t } = panel;
  const draft = store.$draft.get();
  panel.openDialog({
    title: t(strings.voteTitle),
    content: html`<label>
        ${t(strings.question)} <textarea name="question" rows="2" dir="auto" required .value=${draft}></textarea>
      </label>
      ${renderFields(panel, {})}`,
    confirmLabel: t(strings.decide),
    confirm(field, form) {
      const [question, settings] = [field('question'), settingsIn(form)];
      throwIfRefused(store.check({ type: 'decide', question, ...settings }));
      if (draft.trim() && question.includes(draft.trim())) store.setDraft('');
      panel.follow();
      void attempt(() => store.decide(question, settings)).then((worked) => {
        if (!worked) store.setDraft([question, store.$draft.get()].filter(Boolean).join('\n\n'));
      });
    },
  });
}
