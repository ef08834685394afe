export type ErrorCode =
  | "bad-option"
  | "bad-array"
  | "unreadable"
  | "no-boards"
  | "ambiguous"
  | "damaged"
  | "unsupported"
  | "past-limit"
  | "gave-up"
  | "write-failed"
  | "worker-failed";

/** The job could not be done. A bad board is never one of these: it is a verdict. */
export class GridcheckError extends Error {
  override readonly name = "GridcheckError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Keeps an error of ours as it is, and gives any other a code and a context. */
export function asGridcheckError(error: unknown, code: ErrorCode, context: string): GridcheckError {
  if (error instanceof GridcheckError) return error;
  return new GridcheckError(code, `${context}: ${messageOf(error)}`, { cause: error });
}

/** The result, or the error of ours that says why there is none. */
export function tried<Result>(work: () => Result): Result | GridcheckError {
  try {
    return work();
  } catch (error) {
    if (error instanceof GridcheckError) return error;
    throw error;
  }
}

/** For a promise's `catch`, where an error of ours only means that there is no result. */
export function unlessOurs(error: unknown): undefined {
  if (!(error instanceof GridcheckError)) throw error;
}
