import type { Json, ToolPart } from '../../core/index.js';
import { parseOrKeep } from '../../http/index.js';

type Schema = { type?: Json; properties?: Record<string, Schema | undefined>; required?: string[] };
type CallInMetadata = { toolName?: string; args?: Json };

export interface Interrupt {
  id: string;
  reason?: string;
  message?: string;
  toolCallId?: string;
  responseSchema?: Schema;
  metadata?: CallInMetadata & { mastra?: CallInMetadata; langgraph?: Json };
  /** It came as LangGraph's `on_interrupt` event. */
  isLegacy?: boolean;
}

export type Resume = { interruptId: string; status: 'resolved' | 'cancelled'; payload?: Json };

/** How to tell the backend yes and no. Without a `yes` it takes a form, and without a `no` it is cancelled. */
export type Answers = { yes?: Json; no?: Json; isLegacy?: boolean; isOneField?: boolean };

/** What the next run owes an interrupt that the person never answers. */
export type Withdrawal = { resume: Resume; isLegacy?: boolean; takesARun?: boolean };

/** Only these are sure to mean yes when true: Deny must not send `{ cancel: false }`. */
const CONSENT = /^(is_?)?(approved?|confirm(ed)?|accept(ed)?|allow(ed)?|proceed|ok)$/i;

const isBoolean = (schema?: Schema): boolean => [schema?.type].flat().includes('boolean');

/** LangGraph's event has only the value that the graph gave to `interrupt()`, as text. */
export function legacyInterrupt(value: Json | undefined, id: string): Interrupt {
  const given = typeof value === 'string' ? parseOrKeep(value) : value;
  const { message, question, responseSchema } = Object(given) as Partial<Interrupt> & { question?: unknown };
  const words = [message, question, given].find((each) => typeof each === 'string') ?? JSON.stringify(given);
  return { id, message: words, responseSchema, isLegacy: true };
}

/** Mastra holds the call back until it is answered, and describes it here. */
export function callIn({ metadata }: Interrupt): Pick<Partial<ToolPart>, 'name' | 'input'> {
  const { toolName, args } = metadata?.mastra ?? metadata ?? {};
  return { name: toolName, input: args };
}

export function answersTo({ responseSchema: schema, toolCallId, isLegacy }: Interrupt): Answers {
  // A graph that tests the answer for truth takes any object for yes.
  if (!schema) return { yes: { approved: true }, no: toolCallId ? { approved: false } : false, isLegacy };
  if (isBoolean(schema)) return { yes: true, no: false, isLegacy };
  const { properties = {}, required = [] } = schema;
  const field = Object.keys(properties).find((name) => CONSENT.test(name) && isBoolean(properties[name]));
  if (!field || required.some((name) => name !== field))
    return { isLegacy, isOneField: schema.type !== 'object' && !schema.properties };
  return { yes: { [field]: true }, no: { [field]: false }, isLegacy };
}

/** A form has named fields, so any other value is its only one. */
export function formFor({ responseSchema: schema }: Interrupt, { yes, isOneField }: Answers): ToolPart['form'] {
  if (!schema || yes !== undefined) return;
  return { schema: isOneField ? { type: 'object', properties: { answer: schema }, required: ['answer'] } : schema };
}

export function payloadOf({ approved, answer }: ToolPart, { yes, no, isOneField }: Answers): Json | undefined {
  if (!approved) return no;
  return yes ?? (isOneField ? (answer as { answer?: Json } | undefined)?.answer : answer);
}

export function resumeWith(interruptId: string, payload: Json | undefined): Resume {
  return payload === undefined ? { interruptId, status: 'cancelled' } : { interruptId, status: 'resolved', payload };
}

export function withdrawalOf(interrupt: Interrupt): Withdrawal {
  const { id, isLegacy, metadata } = interrupt;
  // LangGraph hands a cancellation to the graph as an object, which may pass for yes.
  const isLangGraph = isLegacy || !!metadata?.langgraph;
  const resume = resumeWith(id, isLangGraph ? answersTo(interrupt).no : undefined);
  // Both go on from their checkpoint, and do not look at the messages that come with the answer.
  return { resume, isLegacy, takesARun: isLangGraph || !!metadata?.mastra };
}
