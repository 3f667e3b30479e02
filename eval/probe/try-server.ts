import { SERVER_SECONDS } from '../core/host/limits.ts';
import type { ServerTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { connectServer } from '../runtime/mcp/connect.ts';
import type { Offer } from '../runtime/mcp/tools.ts';
import type { Observation } from '../runtime/observation.ts';
import type { Data } from '../source/data.ts';
import { diagnose, whyNotStarted, whyPartial, type Again, type Diagnosis } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** Starts one server and lists its tools. No tool is called. */
export async function tryServer(data: Data, testbed: Testbed): Promise<ServerTrial> {
  const { session, signal, seconds } = testbed;
  const notRun = (skip: Skip) => ({ data, skip, runs: [], characters: 0, milliseconds: 0 });
  const download = whyNotStarted(data, testbed);
  if (download) return notRun(download);
  return testbed.inTurn(async () => {
    const server = await connectServer(data, session, { signal, seconds });
    if ('refusal' in server)
      return notRun({
        kind: server.missing ? 'secret' : data.get('url').exists ? 'remote' : 'other',
        reason: server.refusal,
      });
    const offer = await server.listTools();
    const { run, noise } = await server.close();
    const skip = whyPartial(run, testbed);
    const seen = { data, runs: [run], milliseconds: run.milliseconds, noise: noise && inBrief(noise) };
    if (!('error' in offer)) return { ...seen, ...describe(offer, testbed), skip };
    const again: Again = async (env) => {
      const other = await connectServer(data, session, { signal, seconds, env });
      const ended = 'refusal' in other ? { run, noise } : await other.listTools().then(() => other.close());
      return { ...ended.run, stdout: ended.noise ?? '' };
    };
    const trouble = await troubleIn({ ...run, stdout: noise ?? '' }, session.show(offer.error), testbed, again);
    // What a server prints as it gives up is no noise.
    return { ...seen, ...(hasEnded(run) && { noise: undefined }), characters: 0, ...trouble };
  });
}

const hasEnded = ({ ending }: Observation): boolean => ending !== 'stopped' && ending !== 'timeout';

function describe({ tools, dropped, instructions }: Offer, { session }: Testbed) {
  const texts = [instructions, ...tools.map((each) => JSON.stringify(each))];
  return {
    tools: tools.map(({ name }) => session.show(name)),
    dropped: dropped.map(({ name, reason }) => ({ name: session.show(name), reason: inBrief(session.show(reason)) })),
    characters: texts.join('').length,
  };
}

async function troubleIn(run: Observation, error: string, testbed: Testbed, again: Again): Promise<Diagnosis> {
  const partial = whyPartial(run, testbed);
  const fail = (kind: 'error' | 'hang', what: string, isCertain: boolean) =>
    partial ? { skip: partial } : { failure: { kind, what, isCertain } };
  if (run.ending === 'cut-off') return fail('error', `was stopped, as ${run.cause}`, true);
  if (hasEnded(run)) {
    const { skip, failure } = await diagnose(run, testbed, again);
    // A server gets no input of ours. But a file that it cannot find may be the user's.
    const isCertain =
      failure?.kind === 'crash' && !failure.doubt && !/ENOENT|FileNotFound|EACCES|EROFS|EADDRINUSE/.test(failure.what);
    return { skip, failure: failure && { ...failure, isCertain: failure.isCertain || isCertain } };
  }
  if (run.ending === 'timeout')
    return fail('hang', `has not listed its tools after ${testbed.seconds} s`, testbed.seconds >= SERVER_SECONDS);
  return fail('error', `gives no list of tools: ${inBrief(error)}`, false);
}
