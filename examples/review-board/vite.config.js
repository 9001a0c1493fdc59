// This example links to the package in its checkout, which has a React of its own. An installed package has none.
export default { resolve: { dedupe: ['react', 'react-dom'] } };
