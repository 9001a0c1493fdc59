import { expect, it } from 'vitest';
import { styleSheetsLast, withArrows } from '../../scripts/arrange-for-gzip.js';

const valueOf = async (code) => (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;

it('functions written as arrows give the same results, and those that could tell stay functions', async () => {
  const code = [
    'var ask=()=>hoisted(),early=ask(),wait=()=>last({});function hoisted(){return 1}',
    'function object(a){return{a}.a}function last({a},b=3){return a,b}var two=2;async function later(){return 4}',
    'function own(){return this.value}function count(){return arguments.length}function Made(){}',
    'function*each(){yield 7}function nothing(){return}',
    'export default[early,object(two),wait(),await later(),own.call({value:5}),count(1),new Made,...each(),nothing()]',
  ].join('');
  const rewritten = withArrows(code);
  expect(await valueOf(rewritten)).toEqual([1, 2, 3, 4, 5, 1, {}, 7, undefined]);
  expect(rewritten.match(/(?<=function[ *])\w+/g)).toEqual(['hoisted', 'own', 'count', 'Made', 'each']);
});

it('a style sheet keeps its text when it moves to the end of the file, and markup stays a template', async () => {
  const moved = styleSheetsLast(`
    var tag = (strings) => strings[0] + !!strings.raw;
    var first = tag\`a{color:red}\`, markup = tag\`<b>{}</b>\`, second = tag\`b{content:"\\\\a"}\`;
    export default [first, markup, second];`);
  expect(await valueOf(moved)).toEqual(['a{color:red}false', '<b>{}</b>true', 'b{content:"\\a"}false']);
  expect(moved.indexOf('color:red')).toBeGreaterThan(moved.indexOf('export'));
});
