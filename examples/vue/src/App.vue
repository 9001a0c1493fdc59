<script setup>
import { onUnmounted, provide, ref, shallowReactive, shallowRef } from 'vue';
import PinButton from './PinButton.vue';
import { store } from './store.js';

const agents = [
  { name: 'Ada', instructions: 'Argue for the plan.' },
  { name: 'Brook', instructions: 'Find what could go wrong.' },
];
const messages = shallowRef([]);
const lastSpeaker = ref('nobody');

onUnmounted(store.$messages.subscribe((value) => (messages.value = value)));
provide('board', 'Pricing');

const footers = shallowReactive(new Map());
function mountFooter(container, props) {
  footers.set(container, props);
  return { update: (next) => footers.set(container, next), destroy: () => footers.delete(container) };
}
const components = { footer: { component: mountFooter, when: ({ message }) => message.role === 'agent' } };

function noteSpeaker({ detail }) {
  if (detail.status === 'complete') lastSpeaker.value = detail.agentId;
}
</script>

<template>
  <agent-roundtable :store="store" :components="components" backend="demo" @agent-update="noteSpeaker">
    <chat-agent v-for="agent in agents" :key="agent.name" v-bind="agent" />
  </agent-roundtable>
  <Teleport v-for="[container, props] in footers" :key="container.slot" :to="container">
    <PinButton v-bind="props" />
  </Teleport>
  <p id="summary">{{ messages.length }} messages. Last to answer: {{ lastSpeaker }}.</p>
  <button @click="store.clear()">Start again</button>
</template>
