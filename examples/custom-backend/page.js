import '/dist/agent-roundtable.js';
import { jsonAdapter, socketAdapter } from './adapters.js';

const table = document.querySelector('agent-roundtable');
table.adapter = jsonAdapter;
table.adapters = { socket: socketAdapter };
