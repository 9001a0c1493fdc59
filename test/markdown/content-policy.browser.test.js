import { expect } from 'chai';
import { show, until } from './browser-support.js';

it('everything is drawn and styled under a strict content policy, with no violation', async () => {
  const violations = [];
  document.addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
  const policy = {
    httpEquiv: 'Content-Security-Policy',
    content: "default-src 'self'; require-trusted-types-for 'script'",
  };
  document.head.append(Object.assign(document.createElement('meta'), policy));

  const body = show(
    '- [x] a &copy;\n\n|b|\n|:-:|\n|c|\n\n```js\nlet d;\n```\n\n$$\\boxed{\\color{red}e} \\overline{f}$$',
  );
  await until(() => body.querySelector('.keyword') && body.querySelector('math'));
  expect(getComputedStyle(body.querySelector('.keyword')).color).not.to.equal(getComputedStyle(body).color);
  expect(getComputedStyle(body.querySelector('.tml-overline')).borderTopStyle).to.equal('solid');

  // Reports come in order, so this one shows both that the policy holds and that none came before it.
  document.body.setAttribute('style', 'color: red');
  await until(() => violations.length);
  expect(violations).to.deep.equal(['style-src-attr']);
});
