<script>
  import { getAllContexts, mount, setContext, unmount } from 'svelte';
  import PinButton from './PinButton.svelte';
  import { store } from './store.js';

  const agents = [
    { name: 'Ada', instructions: 'Argue for the plan.' },
    { name: 'Brook', instructions: 'Find what could go wrong.' },
  ];
  // An atom is a Svelte store as it is.
  const messages = store.$messages;
  let lastSpeaker = $state('nobody');

  setContext('board', 'Pricing');
  const context = getAllContexts();

  function mountFooter(target, first) {
    const props = $state({ ...first });
    const footer = mount(PinButton, { target, props, context });
    return { update: (next) => Object.assign(props, next), destroy: () => unmount(footer) };
  }
  const components = { footer: { component: mountFooter, when: ({ message }) => message.role === 'agent' } };

  function noteSpeaker({ detail }) {
    if (detail.status === 'complete') lastSpeaker = detail.agentId;
  }
</script>

<agent-roundtable {store} {components} backend="demo" onagent-update={noteSpeaker}>
  {#each agents as agent (agent.name)}
    <chat-agent {...agent}></chat-agent>
  {/each}
</agent-roundtable>
<p id="summary">{$messages.length} messages. Last to answer: {lastSpeaker}.</p>
<button onclick={() => store.clear()}>Start again</button>
