import type { Attributes, Span } from '@opentelemetry/api';
import { isMissingModule } from '../peers.js';

type Api = typeof import('@opentelemetry/api');

/** A stretch of work in a trace. */
export interface Step {
  begin(name: string, attributes: Attributes): Step;
  /** Spans that `work` starts become this one's children. */
  within<Result>(work: () => Result): Result;
  /** `failure` is a code, never an error's own words, which may quote a prompt or a key. */
  end(attributes?: Attributes, failure?: string): void;
}

const UNTRACED: Step = { begin: () => UNTRACED, within: (work) => work(), end: () => undefined };

function stepOf(api: Api, span?: Span): Step {
  // A run outlives the request that asked for it, and may be taken up by another instance.
  const context = span ? api.trace.setSpan(api.ROOT_CONTEXT, span) : api.ROOT_CONTEXT;
  return {
    begin: (name, attributes) =>
      stepOf(api, api.trace.getTracer('agent-roundtable').startSpan(name, { attributes }, context)),
    within: (work) => api.context.with(context, work),
    end(attributes = {}, failure) {
      if (!span?.isRecording()) return;
      if (failure) span.setAttribute('error.type', failure).setStatus({ code: api.SpanStatusCode.ERROR });
      span.setAttributes(attributes).end();
    },
  };
}

/** The step that all runs begin from. Without the optional peer it does nothing. */
export async function loadTracing(): Promise<Step> {
  try {
    return stepOf(await import('@opentelemetry/api'));
  } catch (error) {
    if (isMissingModule(error)) return UNTRACED;
    throw error;
  }
}

export function usageAttributes(usage: { inputTokens?: number; outputTokens?: number } = {}): Attributes {
  return { 'gen_ai.usage.input_tokens': usage.inputTokens, 'gen_ai.usage.output_tokens': usage.outputTokens };
}
