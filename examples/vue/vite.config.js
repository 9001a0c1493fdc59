import vue from '@vitejs/plugin-vue';

const TAGS = ['agent-roundtable', 'chat-agent'];

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => TAGS.includes(tag) } } })] };
