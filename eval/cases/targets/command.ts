import { UsageError } from '../../core/errors.ts';
import { parseObject } from '../../core/objects.ts';
import { runProgram } from '../../process/run-program.ts';
import { outputOf, readReply, REPLY_KEYS } from './reply.ts';
import type { OpenTarget } from './target.ts';

const STDERR_SHOWN = 300;
/** The shell's codes for a command that it could not start, which no case can expect. */
const NEVER_STARTED = new Set<number | null>([126, 127]);

/** Runs in the root, so that the command's own paths work. The case's folder comes with the case. */
export const commandTarget: OpenTarget = ({ settings: { targetCommand }, workspace, env, hide }) => {
  if (targetCommand === undefined)
    throw new UsageError('the command target needs --target-command or EVAL_TARGET_COMMAND');
  return {
    ownFields: 'all',
    offers: ['folder', 'exit'],
    async run({ input, format, folder, limits: { maxOutputTokens }, signal }) {
      const { stdout, stderr, exitCode, failure } = await runProgram(targetCommand, [], {
        cwd: workspace.root,
        env: { ...env, EVAL_CASE_FOLDER: folder },
        input: `${JSON.stringify({ ...input.written, prompt: input.prompt, maxOutputTokens })}\n`,
        signal,
        shell: true,
      });
      const reply = parseObject(stdout);
      // Any other JSON is the answer itself, as is all JSON in the format that checks its fields.
      const isReply =
        format !== 'json' &&
        typeof reply.text === 'string' &&
        Object.keys(reply).every((key) => key === 'id' || REPLY_KEYS.includes(key));
      const output = isReply ? readReply(input, reply) : outputOf(input, stdout);
      if (!failure) return output;
      const cause = hide(stderr).trim().slice(-STDERR_SHOWN);
      const message = `the command ${failure}${cause && `: ${cause}`}`;
      return NEVER_STARTED.has(exitCode) ? { ...output, error: message } : { ...output, failure: message };
    },
  };
};
