import type { Json, ToolPart } from '../../core/types.js';
import { describeError } from '../faults.js';
import type { TurnRun } from './turn-run.js';

/** The most requests that one turn makes. */
export const MAX_TOOL_STEPS = 10;
const MAX_OUTPUT_LENGTH = 1_000_000;

/** Waits for the person, in whichever tab they answer. Undefined if the turn ends first. */
async function askPerson({ conversation, writer, id, signal }: TurnRun, call: ToolPart): Promise<boolean | undefined> {
  writer.updateTool({ id: call.id, state: 'approval' });
  const approved = await conversation.until(({ job }) => {
    const turn = job?.turns.find((running) => running.id === id);
    return turn ? Object.entries(turn.approvals ?? {}).find(([callId]) => callId === call.id)?.[1] : false;
  });
  if (signal.aborted) return undefined;
  // Some backends number their calls afresh in each request, and one answer must not cover two calls.
  void conversation.dispatch({ type: 'approval-used', turnId: id, toolCallId: call.id });
  writer.updateTool({ id: call.id, approved, state: approved ? 'running' : 'denied' });
  return approved;
}

async function runPageTool(run: TurnRun, call: ToolPart): Promise<void> {
  const { conversation, writer, signal } = run;
  const { id, name, input = {} } = call;
  try {
    const tool = conversation.settings.tools?.find((offered) => offered.name === name);
    if (!tool) throw new Error(`This page has no tool named "${name}".`);
    if (call.error) throw new Error(call.error);
    if (tool.needsApproval !== false && !(await askPerson(run, call))) return;
    const progress = (text: string): void => writer.updateTool({ id, progress: String(text) });
    const json = JSON.stringify((await tool.run(input, { signal, agentId: run.agent.id, progress })) ?? null);
    if (json.length > MAX_OUTPUT_LENGTH) throw new RangeError(`The result is over ${MAX_OUTPUT_LENGTH} characters.`);
    writer.updateTool({ id, state: 'done', output: JSON.parse(json) as Json });
  } catch (error) {
    writer.updateTool({ id, state: 'failed', error: describeError(error) });
  }
}

/** Runs the calls that the last request left open. Tells whether the backend needs to hear the results. */
export async function answerToolCalls(run: TurnRun): Promise<boolean> {
  const { writer } = run;
  const fail = (calls: ToolPart[], error: string): void =>
    calls.forEach(({ id }) => writer.updateTool({ id, state: 'failed', error }));
  fail(
    writer.toolCalls.filter(({ state }) => state === 'input'),
    'Its arguments were cut off.',
  );

  const open = writer.toolCalls.filter(
    ({ state, approved }) => state === 'approval' || (state === 'running' && !approved),
  );
  if (open.length === 0) {
    for (const { id, state } of writer.toolCalls) if (state === 'running') writer.updateTool({ id, state: 'done' });
    return false;
  }
  if (writer.steps.length + 1 >= MAX_TOOL_STEPS) {
    fail(open, `Not run: a turn makes at most ${MAX_TOOL_STEPS} requests.`);
    writer.cutOff('tool-limit');
    return false;
  }
  await Promise.all(open.map((call) => (call.state === 'approval' ? askPerson(run, call) : runPageTool(run, call))));
  writer.nextStep();
  return true;
}
