import validateMarketplace from 'virtual:validators/marketplace';
import { ANTHROPIC_MARKETPLACES, INSTALLABLE_NAME, RESERVED_MARKETPLACE_NAME } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { marketplaceOf } from '../../examples.ts';
import { replaceOnce, schemaProblems } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';

const OWNER_AND_NAME = /^[\w.-]+\/[\w.-]+$/;

export const invalidMarketplace: Rule = {
  id: 'invalid-marketplace',
  severity: 'critical',
  why: 'Claude Code cannot add a marketplace, or install from an entry, that has a malformed field, a reserved name or a repeated plugin name. The names of the official marketplaces are reserved, unless `owner` names Anthropic.',
  bad: marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: { source: 'github' } }),
  good: marketplaceOf(
    { name: 'demo', source: './' },
    { name: 'notes', source: { source: 'github', repo: 'example/notes' } },
  ),
  *checkProject({ marketplaces }) {
    for (const { data } of marketplaces) {
      yield* schemaProblems(validateMarketplace, data, 'Claude Code rejects the entry, or the whole marketplace');
      yield* nameProblems(data);
      for (const entry of data.get('plugins').items()) yield* repositoryProblems(entry.get('source'));
    }
  },
};

const isReserved = (name: string, owner: Data): boolean =>
  ANTHROPIC_MARKETPLACES.includes(name)
    ? !owner.members().some(({ string }) => /anthropic/i.test(string ?? ''))
    : RESERVED_MARKETPLACE_NAME.test(name);

function* nameProblems(data: Data): Generator<Problem> {
  const name = data.get('name').string;
  const reserved = name && isReserved(name, data.get('owner'));
  if (name !== undefined && (reserved || !INSTALLABLE_NAME.test(name))) {
    yield {
      at: data.get('name').at,
      message: `marketplace name ${quote(name)} ${reserved ? 'is reserved' : 'cannot be part of a plugin id'}`,
      help: 'use a name of your own, in lower-case letters, digits and hyphens',
    };
  }
  const seen = new Set<string>();
  for (const listed of data
    .get('plugins')
    .items()
    .map((entry) => entry.get('name'))) {
    if (listed.string === undefined) continue;
    if (seen.has(listed.string))
      yield {
        at: listed.at,
        message: `plugin ${quote(listed.string)} is listed twice`,
        help: 'rename or remove one entry',
      };
    seen.add(listed.string);
  }
}

/** The host puts `repo` into a URL of its own. */
function* repositoryProblems(source: Data): Generator<Problem> {
  const repo = source.get('repo');
  if (source.get('source').value !== 'github' || repo.string === undefined || OWNER_AND_NAME.test(repo.string)) return;
  const right = /github\.com[/:]([\w.-]+\/[\w.-]+?)(\.git)?\/?$/.exec(repo.string)?.[1];
  yield {
    at: repo.at,
    message: `repo must be "owner/name", but is ${quote(repo.string)}`,
    help: right ? `write ${quote(right)}` : 'write "owner/name", or use a "url" or "git-subdir" source',
    fix: replaceOnce(repo.file, repo.span, repo.string, right),
  };
}
