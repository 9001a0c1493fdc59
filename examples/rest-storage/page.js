import { createConversationStore } from '/dist/agent-roundtable.js';
import { restStorage } from './rest-storage.js';

const storage = restStorage('/api');
const stores = new Map();

function show(id) {
  if (!stores.has(id)) stores.set(id, createConversationStore({ id, storage }));
  document.querySelector('agent-roundtable').store = stores.get(id);
  history.replaceState(null, '', `?${new URLSearchParams({ id })}`);
}

const list = document.querySelector('conversation-list');
list.storage = storage;
list.addEventListener('conversation-change', ({ detail }) => show(detail.id));
show(new URLSearchParams(location.search).get('id') ?? 'default');
