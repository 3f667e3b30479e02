// Inline commands with their `allowed-tools`. The rule's test and the host's both read these.
import { described, SKILL } from './documents.ts';
import { ROOT, SH } from './programs.ts';

export const runsInline = (command, allowed) => ({
  [SKILL]: described(allowed && `allowed-tools: ${allowed}`, `!\`${command}\``),
  'facts.sh': SH,
  'bin/facts': SH,
});

export const REFUSED = [
  ['facts', ''],
  ['git fetch', 'Bash(git status:*)'],
  [`"${ROOT}/facts.sh"`, 'Read, Bash(sh *)'],
  [`sh "${ROOT}/facts.sh"`, `Bash(${ROOT}/*)`],
  ['echo $(date)', 'Bash(echo:*), Bash(date:*)'],
];

export const PERMITTED = [
  ['date', ''],
  ['node --version', ''],
  ['facts', 'Bash(facts *)'],
  [`"${ROOT}/facts.sh"`, `Bash(${ROOT}/facts.sh:*)`],
  [`sh "${ROOT}/facts.sh" || true`, 'Bash(*facts.sh*)'],
  ['echo $(date)', 'Bash'],
  ['echo $(date)', 'Bash(echo $(date))'],
];
