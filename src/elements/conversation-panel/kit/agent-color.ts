import { ref } from 'lit/directives/ref.js';
import type { Agent } from '../../../core/index.js';
import { setAgentColor } from '../../shared/avatar.js';

/** Gives an element in a template an agent's colour: `<li ${agentColor(agent)}>`. */
export function agentColor(agent: Agent): unknown {
  return ref((element) => element && setAgentColor(element as HTMLElement, agent));
}
