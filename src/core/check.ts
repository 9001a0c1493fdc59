import type { Actor } from './actor.js';
import { KINDS, traitsOf, type ChangeType, type Edit } from './changes.js';
import { errorOf, type Failure } from './problem.js';
import { problems } from './problems.js';
import { checkControl, checkRight, refuseIf } from './rules/conditions.js';
import type { Surroundings } from './rules/kind.js';
import type { State } from './state.js';

/** Why this actor may make no change of this kind at all, if so. */
export function checkKind(type: ChangeType, actor: Actor, surroundings: Surroundings): Failure | undefined {
  const { needs, control, isLockable, needsAgents } = traitsOf({ type });
  if (!needs) return problems.failure('needs-right-store');
  const lock = isLockable && surroundings.locked && !actor.isScript ? problems.failure('locked') : undefined;
  const takeover = refuseIf(needsAgents && surroundings.isTakenOver, 'taken-over');
  return checkRight(actor, needs) ?? lock ?? takeover ?? (control ? checkControl(surroundings, control) : undefined);
}

/** Pure. Why this actor may not make this change now, if so. The message that it names has to be in `state.thread`. */
export function check(state: State, edit: Edit, actor: Actor, surroundings: Surroundings): Failure | undefined {
  return (
    checkKind(edit.type, actor, surroundings) ??
    KINDS[edit.type].check?.({ ...state, ...surroundings, actor }, edit as never)
  );
}

/** Whether the change was refused for who asked, and not for what was asked. */
export function isForbidden({ problem }: Failure): boolean {
  return /^(needs-right|not-your)-/.test(problem?.code ?? '');
}

export function throwIfRefused(refusal: Failure | undefined): void {
  if (refusal) throw errorOf(refusal);
}
