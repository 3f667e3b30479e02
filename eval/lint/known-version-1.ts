// What an entry of version 1 stands for. The releases that wrote it left out some places, and lowered some findings.
import type { Finding, KnownFinding, Size } from '../core/lint-report.ts';
import { lookUp } from '../core/objects.ts';
import type { Project } from '../loader/model.ts';
import { isWithin } from '../source/paths.ts';
import { marketplaceWithout } from './unlisted.ts';

const SIZE = / (?:has|takes) ([\d,]+) (characters|lines|bytes); the (?:limit is|host has room)/;

/** It kept a size only in its message, and called Claude Code "the host". */
export function fromVersion1(entry: KnownFinding): KnownFinding {
  const [, count, unit] = SIZE.exec(entry.message) ?? [];
  const size = count ? ({ count: Number(count.replaceAll(',', '')), unit } as Size) : undefined;
  return { ...entry, message: entry.message.replace(/\bthe host\b/g, 'Claude Code'), size, fromVersion: 1 };
}

/** These rules had one entry for all their places in a file that share this part of the message. */
const SHARED_PARTS: Readonly<Record<string, RegExp>> = {
  'accidental-argument': /^/,
  'attached-home-file': /^/,
  'checkout-only-path': /^/,
  'copied-plugin': /^/,
  'failing-inline-command': /^/,
  'invented-install-command': /^/,
  'unprefixed-agent': /^/,
  'assumed-install-path': /[^/"]+(?=\/?" )/,
  'broken-readme-link': /[^/"]+(?=\/?" )/,
  'missing-bundled-file': /[^/"]+(?=\/?" )/,
  'broken-anchor': /^this page|^"[^"]*"/,
  'misnamed-mcp-tool': /^"mcp__.+?__/,
  'ungranted-tool': /use \w+/,
  'unknown-component': /^"[^"]*"/,
  'unknown-slash-command': /^"[^":]*/,
  'unreplaced-body-variable': /^"[^"]*"/,
  'wrong-install-command': /.*/,
};

/** Equal for the findings that one entry stood for. Undefined when it stood for one place. */
export function repeatKeyOf({ file, rule, message }: KnownFinding): string | undefined {
  const part = lookUp(SHARED_PARTS, rule)?.exec(message)?.[0];
  return part === undefined ? undefined : `${file} ${rule} ${part}`;
}

/** Whether the entry may be milder only because it was lowered: by wording or a folder's name, or in an unlisted plugin. */
export function mayBeLowered(entry: KnownFinding, { severity, file, size }: Finding, project: Project): boolean {
  if (entry.fromVersion !== 1) return false;
  if (severity === 'warning') return !entry.size || entry.size.count >= (size?.count ?? 0);
  const owners = project.plugins.filter(({ kind, folder }) => kind === 'plugin' && isWithin(folder, file));
  const owner = owners.toSorted((a, b) => a.folder.length - b.folder.length).at(-1);
  if (!owner || owner.entry) return false;
  return owner.manifest ? marketplaceWithout(owner, project) !== undefined : entry.severity === 'info';
}
