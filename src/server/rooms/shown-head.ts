/** What one person is sent of a conversation's head. */
import {
  isHiddenFrom,
  mapAgentFields,
  type Agent,
  type AgentUpdateEvent,
  type Head,
  type Job,
  type Run,
  type RunningTurn,
  type WaitingMessage,
  type WriteSummary,
} from '../../core/index.js';
import { disclosing, PRIVATE, SHOWN } from './disclosure.js';
import { shownParts, type Viewer } from './shown-messages.js';
import { statsFor } from './whisper-stats.js';

/** Whether these are the config's instructions, and not ones that a person wrote. */
export function hasAuthorsInstructions(
  { seed }: Head,
  { id, instructions }: Pick<Agent, 'id' | 'instructions'>,
): boolean {
  return seed.agents.some((agent) => agent.id === id && agent.instructions === instructions);
}

const shownAgent = disclosing<Agent, { isWithheld: boolean }>({
  // What a client may set, it may read.
  ...mapAgentFields(({ authorOnly }) => (authorOnly ? PRIVATE : SHOWN)),
  id: SHOWN,
  name: SHOWN,
  instructions: ({ instructions }, { isWithheld }) => (isWithheld ? '' : instructions),
  enabled: SHOWN,
  muted: SHOWN,
  displayOrder: SHOWN,
  addedAt: SHOWN,
  tint: SHOWN,
  joined: SHOWN,
});

const shownTurn = disclosing<RunningTurn>({
  id: SHOWN,
  agentId: SHOWN,
  askedId: SHOWN,
  messageIds: SHOWN,
  stopping: SHOWN,
  approvals: SHOWN,
  answers: PRIVATE,
});

const shownJob = disclosing<Job, Viewer>({
  id: SHOWN,
  owner: () => '',
  turns: ({ turns }) => turns.map((turn) => shownTurn(turn)),
  audience: (job, viewer) => (isHiddenFrom(viewer, job) ? undefined : job.audience),
  personId: (job, viewer) => (isHiddenFrom(viewer, job) ? undefined : job.personId),
  directed: (job, viewer) => (isHiddenFrom(viewer, job) ? undefined : job.directed),
  aside: SHOWN,
  owed: SHOWN,
  retries: SHOWN,
  skipped: SHOWN,
  summary: SHOWN,
  continues: SHOWN,
  overridden: SHOWN,
  fault: SHOWN,
  pulse: PRIVATE,
});

const shownStalled = disclosing<NonNullable<Head['stalled']>>({
  owed: SHOWN,
  directed: SHOWN,
  continues: SHOWN,
  aside: SHOWN,
  skipped: SHOWN,
});

const shownRun = disclosing<Run>({
  id: SHOWN,
  caps: SHOWN,
  status: SHOWN,
  reason: SHOWN,
  firstRound: SHOWN,
  turns: SHOWN,
  usage: SHOWN,
  audience: SHOWN,
  personId: SHOWN,
});

const shownWaiting = disclosing<WaitingMessage, Viewer>({
  id: SHOWN,
  text: SHOWN,
  name: SHOWN,
  personId: SHOWN,
  byStaff: SHOWN,
  files: ({ files }, viewer) => files && shownParts(files, viewer),
  to: SHOWN,
  joins: SHOWN,
  wholeRound: SHOWN,
  summarizerId: SHOWN,
  decision: SHOWN,
  waitsFor: SHOWN,
  returned: SHOWN,
  owner: () => '',
});

const shownEvent = disclosing<AgentUpdateEvent>({ agentId: SHOWN, turnId: SHOWN, status: SHOWN });

const shownWrite = disclosing<WriteSummary>({
  revision: SHOWN,
  from: SHOWN,
  events: ({ events }) => events?.map((event) => shownEvent(event)),
});

function isForViewer({ to, personId, returned }: WaitingMessage, viewer: Viewer): boolean {
  return returned ? personId === viewer.id : !isHiddenFrom(viewer, { audience: to, personId });
}

export const shownHead = disclosing<Head, Viewer>({
  format: SHOWN,
  revision: SHOWN,
  title: SHOWN,
  renamed: SHOWN,
  renamedBy: PRIVATE,
  updatedAt: SHOWN,
  agents: (head, { shareInstructions }) =>
    head.agents.map((agent) =>
      shownAgent(agent, { isWithheld: !shareInstructions && hasAuthorsInstructions(head, agent) }),
    ),
  seed: () => ({ agents: [] }),
  mode: SHOWN,
  modeState: SHOWN,
  modeSettings: SHOWN,
  typists: PRIVATE,
  fallback: SHOWN,
  handedBack: SHOWN,
  handovers: SHOWN,
  joins: SHOWN,
  picked: SHOWN,
  round: SHOWN,
  last: SHOWN,
  leafId: SHOWN,
  length: SHOWN,
  opening: SHOWN,
  // Other people's whispers pass for deleted messages.
  hasDeleted: () => true,
  deletedCount: PRIVATE,
  branchId: SHOWN,
  job: ({ job }, viewer) => job && shownJob(job, viewer),
  stalled: ({ stalled }) => stalled && shownStalled(stalled),
  waiting: ({ waiting }, viewer) =>
    waiting.filter((message) => isForViewer(message, viewer)).map((message) => shownWaiting(message, viewer)),
  run: ({ run }, viewer) => (run && !isHiddenFrom(viewer, run) ? shownRun(run) : undefined),
  stats: (head, { id }) => statsFor(head, id),
  whisperStats: PRIVATE,
  backendState: () => ({}),
  memory: PRIVATE,
  origins: PRIVATE,
  notice: SHOWN,
  modelLimits: PRIVATE,
  changeIds: SHOWN,
  writes: ({ writes }) => writes.map((write) => shownWrite(write)),
});
