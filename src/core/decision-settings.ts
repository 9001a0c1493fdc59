import { foldName } from './names.js';
import type { Failure } from './problem.js';
import { problems } from './problems.js';
import type { ModeSettings } from './types/index.js';
import { DECISION_RULES, type DecisionRule } from './decision.js';

export const MAX_OPTIONS = 100;
const MAX_OPTION_LENGTH = 500;
/** With two, each would have only one answer to rank. */
export const MIN_RANKERS = 3;

export function ruleOf({ rule }: ModeSettings): DecisionRule {
  return rule === 'unanimous' ? rule : 'majority';
}

/** Trimmed, and without blank ones or those that differ only in letter case. */
export function distinctOptions(given: readonly string[]): string[] {
  const options = new Map<string, string>();
  for (const option of given.map((text) => text.trim().replace(/\s+/g, ' ')))
    if (option && !options.has(foldName(option))) options.set(foldName(option), option);
  return [...options.values()];
}

/** Of settings that have passed the check. */
export function optionsOf({ options = [] }: ModeSettings): string[] {
  return distinctOptions(options as string[]);
}

export function checkDecisionSettings({ options = [], rule = 'majority' }: ModeSettings): Failure | undefined {
  if (!DECISION_RULES.includes(rule as DecisionRule))
    return problems.failure('decision-rule-unknown', { rule: String(rule), rules: DECISION_RULES.join(', ') });
  if (!Array.isArray(options) || options.some((option) => typeof option !== 'string'))
    return problems.failure('mode-setting-invalid', { name: 'options', example: '["yes","no"]' });
  if (options.length > MAX_OPTIONS)
    return problems.failure('too-many-options', { count: options.length, limit: MAX_OPTIONS });
  const longest = Math.max(...options.map((option: string) => option.length));
  if (longest > MAX_OPTION_LENGTH)
    return problems.failure('option-too-long', { count: longest, limit: MAX_OPTION_LENGTH });
  return distinctOptions(options).length === 1 ? problems.failure('one-option') : undefined;
}

/** Why these many agents cannot decide with these settings, if so. */
export function checkVoters(count: number, settings: ModeSettings): Failure | undefined {
  if (count === 0) return problems.failure('no-voters');
  return count < MIN_RANKERS && optionsOf(settings).length === 0 ? problems.failure('too-few-to-rank') : undefined;
}
