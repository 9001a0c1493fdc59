import { css } from 'lit';

/** For the shadow root that holds a `MarkdownView`'s container. */
export const markdownStyles = css`
  .markdown {
    min-width: 0;
    overflow-wrap: anywhere;
    white-space: pre-line;

    :is(p, ul, ol, blockquote, figure, table, hr, .fence, .footnote) {
      margin: 0.6em 0 0;
    }
    :is(h1, h2, h3, h4, h5, h6) {
      margin: 1em 0 0;
      font-size: 1em;
      line-height: 1.3;
    }
    h1 {
      font-size: 1.35em;
    }
    h2 {
      font-size: 1.2em;
    }
    h3 {
      font-size: 1.08em;
    }
    & > :first-child,
    :is(blockquote, .footnote > div) > :first-child {
      margin-top: 0;
    }
    :is(ul, ol) {
      padding-inline-start: 1.8em;
    }
    ol {
      padding-inline-start: 2.2em;
    }
    :is(.group, li > ul, li > ol) {
      margin: 0;
    }
    :is(li, th, td, p:not([dir])) {
      unicode-bidi: plaintext;
    }
    /* An item or a cell of the other direction stays by its bullet, or under its heading. */
    ul,
    ol,
    table {
      text-align: left;
      &:dir(rtl) {
        text-align: right;
      }
    }
    .task {
      list-style: none;
    }
    input {
      float: inline-start;
      margin: 0.35em 0 0;
      margin-inline-start: -1.5em;
    }
    blockquote {
      padding-inline-start: 0.9em;
      border-inline-start: 3px solid var(--_border);
      color: var(--_muted);
    }
    hr {
      border: 0;
      border-top: 1px solid var(--_border);
    }
    a[href] {
      color: var(--_accent);
    }
    img {
      max-width: 100%;
    }
    code {
      font:
        0.88em/1.5 ui-monospace,
        Menlo,
        Consolas,
        monospace;
    }
    :not(pre) > code {
      padding: 0.1em 0.3em;
      border-radius: 0.3em;
      background: var(--_surface);
      white-space: pre-wrap;
    }
    button {
      padding: 0.25em 0.6em;
      border: 1px solid var(--_border);
      border-radius: var(--_radius);
      background: none;
      color: inherit;
      font: inherit;
      cursor: pointer;
    }
    figure {
      border: 1px solid var(--_border);
      border-radius: var(--_radius);
      background: var(--_surface);
      direction: ltr;
    }
    figcaption {
      display: flex;
      align-items: center;
      justify-content: space-between;
      padding: 0.3em 0.4em 0 1em;
      color: var(--_muted);
      font-size: 0.8em;
      user-select: none;
    }
    figcaption button {
      border-color: transparent;
    }
    button:hover {
      border-color: var(--_muted);
    }
    pre {
      margin: 0;
      padding: 0.2em 0.8em 0.7em;
    }
    :is(pre, table, .display) {
      overflow: auto hidden;
    }
    :is(pre, table) {
      contain: content;
    }
    :is(pre > code, code > span, code > span > span, .apart, .display, table) {
      display: block;
    }
    :is(.group, .apart, code > span) {
      contain: content;
      overflow-clip-margin: 2em;
    }
    code > span {
      min-width: min-content;
    }
    .keyword {
      color: var(--roundtable-code-keyword, var(--_danger));
    }
    .string {
      color: var(--roundtable-code-string, light-dark(#116329, #8ddb9a));
    }
    .class {
      color: var(--roundtable-code-name, var(--_accent));
    }
    .comment {
      color: var(--roundtable-code-comment, var(--_muted));
    }
    table {
      border-spacing: 0;
      /* On a page without a doctype, a table inherits neither. */
      color: inherit;
      font: inherit;
      overflow-wrap: normal;
    }
    tbody.apart {
      display: table;
    }
    :is(th, td) {
      padding: 0.35em 0.6em;
      border-bottom: 1px solid var(--_border);
      vertical-align: top;
      white-space: nowrap;
      code {
        white-space: pre;
      }
    }
    th {
      background: var(--_surface);
    }
    th:not([align]) {
      text-align: inherit;
    }
    .medium {
      min-width: 7em;
      white-space: normal;
    }
    .long {
      min-width: 12em;
      white-space: normal;
    }
    sup {
      line-height: 0;
      button {
        padding: 0 0.15em;
        border: 0;
        color: var(--_accent);
      }
      & + sup {
        margin-inline-start: 0.2em;
      }
    }
    /* A word joiner, so that no line begins with a citation. */
    sup:has(.citation) {
      white-space: nowrap;
      &::before {
        content: '\\2060';
      }
    }
    sup .citation {
      margin-inline-start: 0.15em;
      padding: 0.1em 0.45em;
      border-radius: 1em;
      background: color-mix(in srgb, var(--_accent) 12%, transparent);
      line-height: 1.2;
      text-decoration: none;
    }
    .footnote {
      display: flex;
      gap: 0.5em;
      color: var(--_muted);
      font-size: 0.85em;
      & > span {
        flex: none;
        max-width: 40%;
      }
      & > div {
        min-width: 0;
      }
    }
    .display {
      margin-block: 0.4em;
    }
  }
`;
