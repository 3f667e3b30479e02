export type Environment = Readonly<Record<string, string | undefined>>;

/** An empty variable counts as unset, since CI systems pass missing secrets that way. */
export const readVariable = (env: Environment, name: string): string | undefined => env[name]?.trim() || undefined;

export const homeOf = (env: Environment): string | undefined =>
  readVariable(env, 'HOME') ?? readVariable(env, 'USERPROFILE');

/** The name and value of PATH, which Windows spells in other ways. */
export function pathVariableOf(env: Environment): [name: string, value: string] {
  const [name = 'PATH', value = ''] = Object.entries(env).find(([key]) => key.toUpperCase() === 'PATH') ?? [];
  return [name, value];
}
