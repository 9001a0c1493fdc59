import type { LitElement } from 'lit';
import type { ConversationStorage } from '../../core/index.js';

/** What the list's late code needs of its element. */
export type ListElement = LitElement & { for?: string; storage?: ConversationStorage };
