import {
  cutShort,
  mayUse,
  originOf,
  type Agent,
  type Asker,
  type Instructions,
  type Json,
  type Message,
} from '../../core/index.js';
import type { Settings } from '../types/index.js';
import { documentPassages } from './documents.js';
import { mcpTools } from './mcp-tools.js';
import type { Quote, SuppliedTool, Supplier, SupplyRequest } from './supplier.js';
import { transferTool } from './transfer-tool.js';
import type { TurnContext } from './turn-context.js';
import { warnOfUnknownTools } from './unknown-tools.js';

/** How many characters of the page's context a model is given. */
const MAX_QUOTED_CONTEXT = 8000;

/** What a turn has to work with besides the history. */
export interface Supplies {
  /** The `personId` of the person who is answered. */
  personId?: string;
  person: Asker;
  context?: Json;
  sharedInstructions?: string;
  /** With the instructions that it has in this turn. */
  agent: Agent;
  /** Whether a function gave some of the instructions. */
  isPersonal: boolean;
  tools: readonly SuppliedTool[];
  quotes: readonly Quote[];
}

const authorsTools: Supplier = ({ agent, settings, mayUse }) => {
  warnOfUnknownTools(agent, settings);
  return { tools: settings.tools?.filter(({ name }) => mayUse(name)) };
};

const pageContext: Supplier = ({ context }) => {
  if (context === undefined) return undefined;
  const json = JSON.stringify(context);
  const data = json.length > MAX_QUOTED_CONTEXT ? cutShort(json, MAX_QUOTED_CONTEXT) : context;
  return { quotes: [{ title: 'Context from the page that the person is on', data }] };
};

const SUPPLIERS: readonly Supplier[] = [transferTool, authorsTools, mcpTools, pageContext, documentPassages];

/** A function cannot be stored, so its agent's instructions are empty in the head until a person writes others. */
function ownInstructions({ agents }: Settings, { id, instructions }: Agent): Instructions {
  const authors = agents?.find((agent) => agent.id === id)?.instructions;
  return !instructions && typeof authors === 'function' ? authors : instructions;
}

async function textOf(instructions: Instructions | undefined, person: Asker): Promise<string | undefined> {
  return typeof instructions === 'function' ? String((await instructions({ person })) ?? '') : instructions;
}

export async function gatherSupplies(turn: TurnContext, thread: readonly Message[]): Promise<Supplies> {
  const { conversation, id, agent, message, signal } = turn;
  const { head, settings } = conversation;
  // A tool that changes what it is given must not change the state.
  const origin = structuredClone(originOf(head, message, thread, settings.userName || undefined));
  const request: SupplyRequest = {
    ...{ conversation, id, agent, message, signal, settings, thread, ...origin },
    // A review is of the answers alone.
    mayUse: (name) => message.phase?.sees !== 'anonymous' && mayUse(head, agent, name),
    notify: (failure) => void (signal.aborted || conversation.dispatch({ type: 'notice', kind: 'fault', failure })),
  };
  const instructions = [settings.instructions, ownInstructions(settings, agent)];
  const [[sharedInstructions, own = ''], supplied] = await Promise.all([
    Promise.all(instructions.map((each) => textOf(each, origin.person))),
    Promise.all(SUPPLIERS.map(async (supply) => supply(request))),
  ]);
  const tools = supplied.flatMap((supply) => supply?.tools ?? []);
  return {
    ...origin,
    sharedInstructions,
    agent: own === agent.instructions ? agent : { ...agent, instructions: own },
    isPersonal: instructions.some((each) => typeof each === 'function'),
    tools: tools.filter((tool) => tool === tools.find(({ name }) => name === tool.name)),
    quotes: supplied.flatMap((supply) => supply?.quotes ?? []),
  };
}
