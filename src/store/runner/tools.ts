import { type Json, type ToolPart } from '../../core/index.js';
import { describeError } from '../faults.js';
import type { RichEvents } from './rich-events.js';

/** The most requests that one turn makes. */
const MAX_TOOL_STEPS = 10;
const MAX_OUTPUT_LENGTH = 1_000_000;

/** Waits for the person, in whichever tab they answer. Undefined if the turn ends first. */
async function askPerson(events: RichEvents, call: ToolPart): Promise<boolean | undefined> {
  const { conversation, id, signal } = events.run;
  events.updateTool({ id: call.id, state: 'approval' });
  const approved = await conversation.until(({ job }) => {
    const turn = job?.turns.find((running) => running.id === id);
    return turn ? Object.entries(turn.approvals ?? {}).find(([callId]) => callId === call.id)?.[1] : false;
  });
  if (signal.aborted) return undefined;
  // Some backends number their calls afresh in each request, and one answer must not cover two calls.
  void conversation.dispatch({ type: 'approval-used', turnId: id, toolCallId: call.id });
  events.updateTool({ id: call.id, approved, state: approved ? 'running' : 'denied' });
  return approved;
}

async function runPageTool(events: RichEvents, call: ToolPart): Promise<void> {
  const { conversation, agent, signal } = events.run;
  const { id, name, input = {} } = call;
  try {
    const tool = conversation.settings.tools?.find((offered) => offered.name === name);
    if (!tool) throw new Error(`This page has no tool named "${name}".`);
    if (call.error) throw new Error(call.error);
    if (tool.needsApproval !== false && !(await askPerson(events, call))) return;
    const progress = (text: string): void => events.updateTool({ id, progress: String(text) });
    const json = JSON.stringify((await tool.run(input, { signal, agentId: agent.id, progress })) ?? null);
    if (json.length > MAX_OUTPUT_LENGTH) throw new RangeError(`The result is over ${MAX_OUTPUT_LENGTH} characters.`);
    events.updateTool({ id, state: 'done', output: JSON.parse(json) as Json });
  } catch (error) {
    events.updateTool({ id, state: 'failed', error: describeError(error) });
  }
}

/** Runs the calls that the last request left open. Tells whether the backend needs to hear the results. */
export async function answerToolCalls(events: RichEvents): Promise<boolean> {
  const fail = (calls: ToolPart[], error: string): void =>
    calls.forEach(({ id }) => events.updateTool({ id, state: 'failed', error }));
  fail(
    events.toolCalls.filter(({ state }) => state === 'input'),
    'Its arguments were cut off.',
  );

  const open = events.toolCalls.filter(
    ({ state, approved }) => state === 'approval' || (state === 'running' && !approved),
  );
  if (open.length === 0) {
    for (const { id, state } of events.toolCalls) if (state === 'running') events.updateTool({ id, state: 'done' });
    return false;
  }
  if (events.steps.length + 1 >= MAX_TOOL_STEPS) {
    fail(open, `Not run: a turn makes at most ${MAX_TOOL_STEPS} requests.`);
    events.run.speech.facts.cutOff = 'tool-limit';
    return false;
  }
  await Promise.all(
    open.map((call) => (call.state === 'approval' ? askPerson(events, call) : runPageTool(events, call))),
  );
  return true;
}
