import { defineProblems } from '../core/index.js';

export const problems = defineProblems({
  'backend-no-reply': 'The server sent no reply in this protocol. Check the endpoint and the backend, or try again.',
  'backend-content-unreadable': 'The server sent content that cannot be read. Check the backend, or try again.',
  'backend-kept-pausing': 'The model paused {count} times without finishing its reply. Try again.',
  'backend-no-model-list': 'The server sent no list of models. Check the endpoint.',
  'file-not-sendable': '{name} is not text or a PNG, JPEG, GIF or WebP image.',
  'backend-directs-turns': 'The backend decides who speaks.',
  'debate-directs-turns': 'Quorum decides who speaks.',
  'debate-keeps-transcript': 'Quorum keeps its own transcript, which cannot be changed.',
  'debate-no-summary': 'Quorum takes no turn outside the debate.',
  'debate-agents-fixed': 'The agents of a Quorum debate are fixed once it has begun.',
  'debate-no-messages': 'A Quorum debate takes no messages after its topic.',
  'debate-no-files': '{name} cannot be sent: a Quorum debate takes no files.',
  'debate-over': 'This debate is over. Clear the conversation to start another.',
  'debate-lost': 'The server no longer has this debate. Clear the conversation to start another.',
  'debate-paused': 'This debate is paused. Resume it to go on.',
  'debate-busy': 'A Quorum debate takes one turn at a time. Wait for this one to end.',
  'debate-not-created': 'The server did not create a debate. Check the endpoint.',
  'debate-needs-topic': 'A debate needs a topic. Send it as the first message.',
  'debate-agent-count': 'A Quorum debate takes 2 to 4 agents, and {count} are unmuted. Add or mute some.',
  'debate-needs-model': '{name} has no model. Set "model" on the agent or the conversation.',
});
