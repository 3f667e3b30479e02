import { quote } from '../../../core/text.ts';
import type { HostView, ShippedPlugin } from '../../../loader/other-hosts/model.ts';
import { unmetDemands } from '../../../loader/other-hosts/unmet-demands.ts';
import { topOf } from '../../../source/location.ts';
import { skillWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { geminiManifest } from './examples.ts';

export const invalidHostManifest: Rule = {
  id: 'invalid-host-manifest',
  severity: 'critical',
  why: "Codex and Gemini CLI do not install a plugin whose manifest they refuse. Codex also needs a marketplace entry to have its manifest's name. For Copilot CLI and Cursor, a break with their docs gets a WARNING.",
  bad: { ...skillWith('name: ship'), ...geminiManifest({}) },
  good: { ...skillWith('name: ship'), ...geminiManifest() },
  *checkProject({ otherHosts }) {
    for (const view of otherHosts) {
      yield* manifestProblems(view);
      if (view.host.needsEntryName) yield* view.plugins.flatMap((plugin) => entryProblem(view, plugin) ?? []);
    }
  },
};

function* manifestProblems({ host, marketplace, plugins }: HostView): Generator<Problem> {
  const manifests = plugins.flatMap(({ manifest }) => manifest ?? []);
  const verdict = host.enforcesManifest ? `${host.name} refuses this file` : `this file breaks ${host.name}'s format`;
  const severity = host.enforcesManifest ? 'critical' : 'warning';
  for (const { at, cause, help } of manifests.flatMap((manifest) => unmetDemands(manifest, host.manifestFields)))
    yield { at, message: `${verdict}: ${cause}`, help, severity };
  if (!host.version) return;
  for (const { file } of [...manifests, ...(marketplace ? [marketplace] : [])]) {
    if (!file.bom || file.encoding !== 'UTF-8') continue;
    const message = `${verdict}: it starts with a byte-order mark`;
    yield { at: topOf(file.path), message, help: 'save it as UTF-8 without a byte-order mark', severity };
  }
}

function entryProblem({ host }: HostView, { entry, hasManifest, manifest }: ShippedPlugin): Problem | undefined {
  if (!entry) return undefined;
  const verdict = `${host.name} cannot install this entry`;
  if (!hasManifest) {
    const help = `add ${host.manifests[0]} there`;
    return { at: entry.get('source').at, message: `${verdict}: its folder has no manifest`, help };
  }
  const [listed, own] = [entry, manifest].map((data) => data?.get('name').string);
  if (!listed || !own || listed === own) return undefined;
  return {
    at: entry.get('name').at,
    message: `${verdict}: its name is ${quote(listed)}, but ${manifest?.file.path} says ${quote(own)}`,
    help: 'make them agree',
  };
}
