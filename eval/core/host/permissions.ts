// What Claude Code 2.1.358 will not run unasked. It lets many read-only commands pass, so these name only sure cases.

const INTERPRETERS = 'sh bash zsh python python3 node deno bun ruby perl php pwsh';
const BUILD_TOOLS = 'npm npx pnpm yarn bunx uv uvx pip pip3 pytest make cargo go mvn gradle';
const OTHERS = 'gh curl wget mkdir rm mv cp touch chmod';

export const PROGRAMS_TO_APPROVE: readonly string[] = `${INTERPRETERS} ${BUILD_TOOLS} ${OTHERS}`.split(' ');

export const GIT_COMMANDS_TO_APPROVE: readonly string[] = ['add', 'checkout', 'commit', 'fetch', 'pull', 'push'];
