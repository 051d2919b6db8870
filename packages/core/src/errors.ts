/** Something the user gave is wrong. The message names the file, the cause and the fix. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** The harness or its surroundings failed. This says nothing about the model, so nothing is scored. */
export class HarnessError extends Error {
  override readonly name: string = "HarnessError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
