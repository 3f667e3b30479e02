/** Bad usage, configuration or input. The command prints the message without a stack and exits 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` of a Node system error, such as ENOENT. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

/** For a message that names the file or program itself, which a system error's own words would repeat. */
export const briefly = (error: unknown): string => codeOf(error) ?? messageOf(error);
