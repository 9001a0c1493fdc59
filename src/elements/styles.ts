import './shared/theme.styles.js';
import './agent-list/agent-list.styles.js';
import './chat-mode-selector/chat-mode-selector.styles.js';
import './agent-roundtable/agent-roundtable.styles.js';
import './conversation-panel/conversation-panel.styles.js';
