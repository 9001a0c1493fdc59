/** What one person is sent of messages and their parts. */
import {
  isHiddenFrom,
  metaFor,
  type Briefing,
  type DataPart,
  type FilePart,
  type Message,
  type Part,
  type SourcePart,
  type TextPart,
  type ToolPart,
} from '../../core/index.js';
import { disclosing, PRIVATE, SHOWN } from './disclosure.js';

const WITHHELD = '(The instructions stay on the server.)';

export interface Viewer {
  /** The person's. */
  id: string;
  shareInstructions?: boolean;
}

const shownText = disclosing<TextPart>({ type: SHOWN, text: SHOWN, seconds: SHOWN, echo: PRIVATE });

function unlessPrivate<Field extends keyof ToolPart>(field: Field): (call: ToolPart) => ToolPart[Field] | undefined {
  return (call) => (call.private ? undefined : call[field]);
}

const PARTS = {
  text: shownText,
  reasoning: shownText,
  tool: disclosing<ToolPart, Viewer>({
    type: SHOWN,
    id: SHOWN,
    name: SHOWN,
    state: SHOWN,
    step: SHOWN,
    label: SHOWN,
    private: SHOWN,
    inputText: unlessPrivate('inputText'),
    input: unlessPrivate('input'),
    output: unlessPrivate('output'),
    // A reason may quote the arguments.
    error: (call) => (call.private && (!call.problem || call.problem.values) ? undefined : call.error),
    problem: (call) => (call.private && call.problem?.values ? undefined : call.problem),
    transfer: SHOWN,
    form: ({ form }, { id }) => form && (form.personId === id ? form : { personName: form.personName }),
    answer: PRIVATE,
    progress: SHOWN,
    shared: SHOWN,
    approvalId: SHOWN,
    question: ({ form, question }) => (form ? undefined : question),
    approved: SHOWN,
    echo: PRIVATE,
  }),
  source: disclosing<SourcePart>({ type: SHOWN, url: SHOWN, title: SHOWN }),
  file: disclosing<FilePart>({
    type: SHOWN,
    name: SHOWN,
    mediaType: SHOWN,
    url: SHOWN,
    content: SHOWN,
    encoding: SHOWN,
    preview: SHOWN,
    stored: SHOWN,
  }),
  data: disclosing<DataPart>({ type: SHOWN, name: SHOWN, data: SHOWN, id: SHOWN, text: SHOWN }),
} satisfies Record<Part['type'], unknown>;

export function shownParts<Kind extends Part>(parts: readonly Kind[], viewer: Viewer): Kind[] {
  return parts.map((part) => PARTS[part.type](part as never, viewer as never) as Kind);
}

const shownBriefing = disclosing<Briefing, Viewer>({
  instructions: ({ instructions, isPersonal }, { shareInstructions }) =>
    shareInstructions && !isPersonal ? instructions : WITHHELD,
  isPersonal: SHOWN,
  memory: SHOWN,
  ranges: SHOWN,
  trimmed: SHOWN,
  start: SHOWN,
  joined: SHOWN,
  pictures: SHOWN,
  size: PRIVATE,
});

const visibleMessage = disclosing<Message, Viewer>({
  id: SHOWN,
  role: SHOWN,
  name: SHOWN,
  text: SHOWN,
  round: SHOWN,
  status: SHOWN,
  parentId: SHOWN,
  depth: SHOWN,
  createdAt: SHOWN,
  agentId: SHOWN,
  personId: SHOWN,
  byStaff: SHOWN,
  color: SHOWN,
  tint: SHOWN,
  reasoning: SHOWN,
  parts: ({ parts }, viewer) => parts && shownParts(parts, viewer),
  turnId: SHOWN,
  groupId: SHOWN,
  audience: SHOWN,
  joins: SHOWN,
  excluded: SHOWN,
  deleted: SHOWN,
  aside: SHOWN,
  summary: SHOWN,
  procedure: SHOWN,
  // A mode's task is the author's, like instructions.
  phase: ({ phase }, { shareInstructions }) => phase && (shareInstructions ? phase : { ...phase, task: undefined }),
  output: SHOWN,
  requests: SHOWN,
  model: SHOWN,
  usage: SHOWN,
  repetition: SHOWN,
  cutOff: SHOWN,
  backendId: PRIVATE,
  error: SHOWN,
  problem: SHOWN,
  briefing: ({ briefing }, viewer) => briefing && shownBriefing(briefing, viewer),
  rotation: SHOWN,
  versions: SHOWN,
  meta: (message, { id }) => metaFor(message, id),
  metaByPerson: PRIVATE,
});

/** The place of another person's whisper looks like that of a deleted message. */
export function shownMessage(message: Message, viewer: Viewer): Message {
  if (!isHiddenFrom(viewer, message)) return visibleMessage(message, viewer);
  const { id, role, round, parentId, depth, groupId, rotation } = message;
  return { id, role, round, parentId, depth, groupId, rotation, name: '', text: '', status: 'complete', deleted: true };
}
