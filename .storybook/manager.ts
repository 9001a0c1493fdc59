import { addons } from 'storybook/manager-api';

// A root would be listed below all the stories that have none.
addons.setConfig({ sidebar: { showRoots: false } });
