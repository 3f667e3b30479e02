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
  [`sh "${ROOT}/facts.sh"`, `Bash(sh ${ROOT}/facts.sh:*)`],
  [`"${ROOT}/facts.sh"`, `Bash(${ROOT}/bin/*)`],
  ['facts all', 'Bash("facts" *)'],
  ['facts all', 'Bash(facts)'],
  ['facts all', 'Bash(facts a:*)'],
  ['facts all', 'Bash(f*x*l)'],
  ['facts all', 'Bash(facts a* *)'],
  ['kubectl config current-context || true', 'Read'],
  ["ls | awk '{print}'", 'Bash(ls:*)'],
];

/** `dead-grant` finds these patterns too. */
export const DEAD_GRANTS = [
  [`"${ROOT}/facts.sh"`, `Bash(${ROOT}/*:*)`],
  ['facts', 'Bash(facts:*, ls:*)'],
];

export const PERMITTED = [
  ['date', ''],
  ['ls | sort | cut -c1 | tr a b | xargs wc', ''],
  ['node --version', ''],
  ['facts', 'Bash(facts *)'],
  [`"${ROOT}/facts.sh"`, `Bash(${ROOT}/facts.sh:*)`],
  [`sh "${ROOT}/facts.sh" || true`, 'Bash(*facts.sh*)'],
  [`sh "${ROOT}/facts.sh"`, `Bash(sh "${ROOT}/facts.sh":*)`],
  [`"${ROOT}/facts.sh" 2>/dev/null`, `Bash(${ROOT}/*.sh)`],
  ['facts ${CLAUDE_SESSION_ID}', 'Bash(facts *)'],
  ['echo $(date)', 'Bash'],
  ['echo $(date)', 'Bash(echo $(date))'],
];

/** In an empty folder. */
export const FAILING = ['cat a.json 2>/dev/null', 'test -f a.json && echo yes', 'which no-such-program'];
export const PASSING = ['cat a.json | head -3', 'find docs -name a.json', 'test -f a.json'];
