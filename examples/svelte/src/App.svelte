<script>
  import { createConversationStore } from 'agent-roundtable/store';
  import { onDestroy } from 'svelte';

  const agents = [
    { name: 'Ada', instructions: 'Argue for the plan.' },
    { name: 'Brook', instructions: 'Find what could go wrong.' },
  ];
  const store = createConversationStore();
  // An atom is a Svelte store as it is.
  const messages = store.$messages;
  let lastSpeaker = $state('nobody');

  onDestroy(() => store.destroy());

  function noteSpeaker({ detail }) {
    if (detail.status === 'complete') lastSpeaker = detail.agentId;
  }
</script>

<agent-roundtable {store} backend="demo" onagent-update={noteSpeaker}>
  {#each agents as agent (agent.name)}
    <chat-agent {...agent}></chat-agent>
  {/each}
</agent-roundtable>
<p id="summary">{$messages.length} messages. Last to answer: {lastSpeaker}.</p>
<button onclick={() => store.clear()}>Start again</button>
