<script>
  import { getContext } from 'svelte';

  let { message } = $props();
  const board = getContext('board');
  let isPinned = $state(false);
</script>

<button class="pin" disabled={message.status === 'streaming'} onclick={() => (isPinned = !isPinned)}>
  {isPinned ? 'Pinned' : 'Pin'} to {board}
</button>
