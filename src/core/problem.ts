export type ProblemValues = Readonly<Record<string, string | number>>;

/** What went wrong, for code and for translation. `values` fill the `{placeholders}` of its wording. */
export interface Problem {
  code: string;
  values?: ProblemValues;
}

/** A problem beside its English wording. Errors from other people's code have only the wording. */
export interface Failure {
  error: string;
  problem?: Problem;
}

/** An error that a visitor can meet. A mistake in the page's set-up is a plain error, and stays English. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(message: string, problem: Problem, options?: ErrorOptions) {
    super(message, options);
    this.problem = problem;
  }
}

export interface Problems<Code extends string> {
  /** The English wording of each code. */
  readonly wordings: Readonly<Record<Code, string>>;
  failure(code: Code, values?: ProblemValues): Required<Failure>;
  error(code: Code, values?: ProblemValues, options?: ErrorOptions): ProblemError;
}

/** Declares the problems of a folder, in its `problems.ts`. Codes are stored, so one is never renamed or reused. */
export function defineProblems<Code extends string>(wordings: Record<Code, string>): Problems<Code> {
  const failure: Problems<Code>['failure'] = (code, values) => ({
    error: wordings[code].replace(/{(\w+)}/g, (placeholder, name: string) => String(values?.[name] ?? placeholder)),
    problem: values ? { code, values } : { code },
  });
  return {
    wordings,
    failure,
    error(code, values, options) {
      const { error, problem } = failure(code, values);
      return new ProblemError(error, problem, options);
    },
  };
}

/** Whatever was thrown, as data. */
export function failureOf(thrown: unknown): Failure {
  const { message, problem } = (thrown ?? {}) as Partial<ProblemError>;
  const error = String(message || thrown);
  return typeof problem?.code === 'string' ? { error, problem } : { error };
}

export function errorOf({ error, problem }: Failure): Error {
  return problem ? new ProblemError(error, problem) : new Error(error);
}
