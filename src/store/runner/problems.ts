import { defineProblems } from '../../core/index.js';

export const problems = defineProblems({
  'reply-empty': '{name} sent an empty reply. Retry, or skip to the next agent.',
  'reply-empty-at-limit': '{name} reached the token limit before writing anything. Raise the limit, then retry.',
  'reply-for-another': '{name} wrote only in the name of someone else. Retry, or skip to the next agent.',
  'reply-withheld': "The backend's content filter withheld {name}'s reply. Try other words.",
  'reply-too-long': 'The reply was stopped at {count} characters. Set a token limit.',
  'no-room-for-speaker': 'There is no room for the speaker "{name}".',
  'prompt-cut':
    "{name}'s model read only part of the conversation. From now on it is sent the opening question and the latest messages.",
  'mcp-not-loaded': 'The MCP client did not load, so the agents go on without these tools: {names}.',
  'tool-not-offered': 'This page has no tool named "{name}".',
  'transferred-already': 'Not run: the conversation has already been transferred.',
  'tool-arguments-wrong': 'Not run: the arguments do not fit the tool. {reason}',
  'tool-result-too-long': 'The result is over {count} characters.',
  'output-invalid': '{name} twice gave an answer that does not have the form that was asked for. {reason}',
  'output-cut-off': '{name} reached the token limit before its answer was whole. Raise the limit, then retry.',
  'run-at-cap': 'The run has reached its cap.',
  'planning-not-possible': 'This backend chooses the speakers itself.',
  'too-many-phases': 'The "{mode}" mode went through more than {limit} phases.',
});
