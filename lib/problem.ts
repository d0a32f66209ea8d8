/** Something the user can put right. It is reported as an ERROR, with no stack trace. */
export class Problem extends Error {
  override name = "Problem";

  /** The message gives the cause, then the remedy. */
  constructor(
    readonly reason: "bad-path" | "no-documents" | "bad-config" | "too-large" | "unreadable",
    message: string,
    readonly place?: { readonly doc: string; readonly line?: number },
  ) {
    super(message);
  }
}
