import {
  findAgent,
  findMessage,
  foldName,
  withCallsEnded,
  type AdapterEvent,
  type Part,
  type ToolPart,
} from '../../core/index.js';
import { cleanName } from '../checks.js';
import { agentIdFromName, createId } from '../ids.js';
import type { Speech } from './speech.js';
import { answerToolCalls } from './tools.js';
import type { TurnRun } from './turn-run.js';

/** How many parts each message had at some moment. */
type Mark = ReadonlyMap<Speech, number>;

/** Handles what a turn brings besides text, reasoning, usage and ids. It loads with the first such event. */
export class RichEvents {
  /** Where each request of the turn began. */
  readonly #stepMarks: Mark[] = [new Map()];
  readonly #speechesByKey = new Map<string, Speech>();
  #checkpoint: Mark = new Map();
  #hasSpeaker = false;

  constructor(readonly run: TurnRun) {
    this.#speechesByKey.set(run.id, run.speech);
  }

  /** What each earlier request produced. */
  get steps(): Part[][] {
    return this.#stepMarks
      .slice(1)
      .map((end, step) =>
        [...end].flatMap(([speech, length]) => speech.parts.slice(this.#stepMarks[step]?.get(speech), length)),
      );
  }

  get toolCalls(): ToolPart[] {
    return this.run.speeches.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool'));
  }

  /** Runs the tool calls that a request left open. Tells whether another request follows. */
  async continues(): Promise<boolean> {
    if (!(await answerToolCalls(this))) return false;
    this.#checkpoint = this.#mark();
    this.#stepMarks.push(this.#checkpoint);
    return true;
  }

  end(): void {
    for (const speech of this.run.speeches) speech.parts = withCallsEnded(speech.parts);
  }

  take(event: AdapterEvent): void {
    const { run } = this;
    const { conversation, speech } = run;
    switch (event.type) {
      case 'tool':
        return this.updateTool(event);
      case 'source':
        if (event.url && speech.parts.some((part) => part.type === 'source' && part.url === event.url)) return;
        return this.#add(event);
      case 'file':
        return this.#add(event);
      case 'checkpoint':
        this.#checkpoint = this.#mark();
        return;
      case 'retract':
        for (const each of run.speeches) each.restart(each.parts.slice(0, this.#checkpoint.get(each) ?? 0));
        return;
      case 'rewrite': {
        const earlier = this.#stepMarks.at(-1)?.get(speech) ?? 0;
        speech.restart(speech.parts.filter(({ type }, index) => type !== 'text' || index < earlier));
        return speech.write('text', run.counted(event.text));
      }
      case 'cut-off':
        speech.facts.cutOff = event.reason;
        return;
      case 'health':
        if (Number.isFinite(event.score)) run.health = { score: Math.max(0, Math.min(100, event.score)) };
        return;
      case 'state': {
        if (run.message.summary) return;
        const [key, { branchId }] = [conversation.threadKeyFor(run.agent), conversation.head];
        return void conversation.dispatch({ type: 'backend-state', key, state: event.state, branchId });
      }
      case 'speaker':
        return this.#changeSpeaker({ ...event, name: cleanName(event.name) });
      default:
        if (!event?.type) throw new TypeError('An adapter must yield events, such as { type: "text", text: "Hello" }.');
    }
  }

  updateTool({ inputText, ...fields }: Pick<ToolPart, 'id'> & Partial<ToolPart>): void {
    const isCall = (part: Part): boolean => part.type === 'tool' && part.id === fields.id;
    const speech = this.run.speeches.findLast(({ parts }) => parts.some(isCall)) ?? this.run.speech;
    const index = speech.parts.findLastIndex(isCall);
    const found = speech.parts[index] as ToolPart | undefined;
    // Some backends number their calls afresh in each request.
    const isAnother = index < (this.#stepMarks.at(-1)?.get(speech) ?? 0) && fields.name && !found?.approvalId;
    const before = isAnother ? undefined : found;

    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    const part: ToolPart = { type: 'tool', id: fields.id, name: '', state: 'input', ...before, ...given };
    if (inputText) part.inputText = (before?.inputText ?? '') + this.run.counted(inputText);
    if (before) speech.set(speech.parts.with(index, part));
    else this.#add(part);
  }

  #add(part: Part): void {
    const { speech } = this.run;
    this.run.counted(JSON.stringify(part));
    // A source belongs under the text, and does not break it in two.
    if (part.type !== 'source') speech.flush();
    speech.set([...speech.parts, part]);
  }

  #mark(): Mark {
    for (const speech of this.run.speeches) speech.flush();
    return new Map(this.run.speeches.map((speech) => [speech, speech.parts.length]));
  }

  #changeSpeaker({ id: key, name, agentId }: Extract<AdapterEvent, { type: 'speaker' }>): void {
    const { run } = this;
    const { conversation } = run;
    const resumed = key === undefined ? undefined : this.#speechesByKey.get(key);
    if (resumed) return void (run.speech = resumed);

    const { head } = conversation;
    const known =
      findAgent(head, agentId) ??
      head.agents.find((agent) => foldName(agent.name) === foldName(name)) ??
      findAgent(head, agentIdFromName(name));
    const agent = {
      id: known?.id ?? agentIdFromName(name),
      name: known?.name ?? name,
      backend: run.agent.backend,
    };
    const reuse = !this.#hasSpeaker && run.speech.isEmpty;
    const messageId = reuse ? run.message.id : createId();
    void conversation.dispatch({ type: 'speaker', turnId: run.id, messageId, agent, reuse });
    if (!findMessage(conversation.state, messageId))
      throw new RangeError(`There is no room for the speaker "${name}".`);

    // Reasoning may come before the first speaker is named.
    const carried = reuse ? run.speeches.pop() : undefined;
    carried?.flush();
    if (reuse) this.#speechesByKey.delete(run.id);
    run.beginSpeech(messageId, agent.name).parts = carried?.parts ?? [];
    this.#hasSpeaker = true;
    if (key !== undefined) this.#speechesByKey.set(key, run.speech);
  }
}
