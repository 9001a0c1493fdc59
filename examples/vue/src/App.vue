<script setup>
import { createConversationStore } from 'agent-roundtable';
import { onUnmounted, ref, shallowRef } from 'vue';

const agents = [
  { name: 'Ada', instructions: 'Argue for the plan.' },
  { name: 'Brook', instructions: 'Find what could go wrong.' },
];
const store = createConversationStore();
const messages = shallowRef([]);
const lastSpeaker = ref('nobody');

store.$messages.subscribe((value) => (messages.value = value));
onUnmounted(() => store.destroy());

function noteSpeaker({ detail }) {
  if (detail.status === 'complete') lastSpeaker.value = detail.agentId;
}
</script>

<template>
  <agent-roundtable :store="store" backend="demo" @agent-update="noteSpeaker">
    <chat-agent v-for="agent in agents" :key="agent.name" v-bind="agent" />
  </agent-roundtable>
  <p id="summary">{{ messages.length }} messages. Last to answer: {{ lastSpeaker }}.</p>
  <button @click="store.clear()">Start again</button>
</template>
