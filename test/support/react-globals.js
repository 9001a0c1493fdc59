import * as Dialog from '@radix-ui/react-dialog';
import * as React from 'react';
import { createRoot } from 'react-dom/client';
import { createConversationStore } from '../../dist/lib/index.js';
import * as components from '../../dist/lib/react/index.js';

Object.assign(window, { React, createRoot, Dialog, Roundtable: { ...components, createConversationStore } });
