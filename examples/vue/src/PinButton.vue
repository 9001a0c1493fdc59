<script setup>
import { inject, ref } from 'vue';

defineProps({ message: Object });
const board = inject('board');
const isPinned = ref(false);
</script>

<template>
  <button class="pin" :disabled="message.status === 'streaming'" @click="isPinned = !isPinned">
    {{ isPinned ? 'Pinned' : 'Pin' }} to {{ board }}
  </button>
</template>
