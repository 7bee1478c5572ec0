// A request that the page's source could not answer.

export class RefusalError extends Error {
  /** @param {Refusal} refusal its status is 0 if there was no answer */
  constructor({ error, status, kind, subject }) {
    super(error);
    this.status = status;
    this.kind = kind ?? "";
    this.subject = subject ?? "";
  }
}

/** @param {any} answer */
export function accepted(answer) {
  if (answer.error) throw new RefusalError(answer);
  return answer;
}
