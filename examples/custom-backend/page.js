import '/dist/agent-roundtable.js';
import { jsonAdapter, socketAdapter } from './adapters.js';

const { store } = document.querySelector('agent-roundtable');
store.configure({ adapter: jsonAdapter, adapters: { socket: socketAdapter } });
