import type { CSSResult, TemplateResult } from 'lit';
import type { AgentRoundtable } from '../agent-roundtable/agent-roundtable.js';
import { tagName } from './tag-name.js';

/** The tags that the built-in layout renders or styles. */
const INNER_TAGS = /(?<![\w.-])(agent-list|chat-agent|chat-mode-selector|conversation-(list|panel))(?![\w-])/g;

const rename = (source: string): string => source.replace(INNER_TAGS, tagName);

/** Lit knows a template by the identity of its strings, so each is renamed once. */
const renamedStrings = new WeakMap<TemplateStringsArray, TemplateStringsArray>();

function renameInTemplate<Value>(value: Value): Value {
  const { strings, values } = (value ?? {}) as Partial<TemplateResult>;
  if (!strings || !values) return value;
  const renamed = renamedStrings.get(strings) ?? Object.assign(strings.map(rename), { raw: strings.raw.map(rename) });
  renamedStrings.set(strings, renamed);
  return { ...value, strings: renamed, values: values.map(renameInTemplate) };
}

function renameInStyles({ cssText }: CSSResult): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rename(cssText));
  return sheet;
}

function withPrefixedLayout(Roundtable: typeof AgentRoundtable): CustomElementConstructor {
  return class extends Roundtable {
    static override finalizeStyles(): CSSStyleSheet[] {
      return (super.finalizeStyles(Roundtable.styles) as CSSResult[]).map(renameInStyles);
    }

    protected override agentTag = tagName('chat-agent');

    override render(): unknown {
      return renameInTemplate(super.render());
    }
  };
}

/** Defines one of the tags under the page's prefix, and leaves its plain name free. */
export default function defineWithPrefix(tag: string, element: CustomElementConstructor): void {
  if (customElements.get(tagName(tag))) return;
  const hasLayout = tag === 'agent-roundtable';
  customElements.define(tagName(tag), hasLayout ? withPrefixedLayout(element as typeof AgentRoundtable) : element);
}
