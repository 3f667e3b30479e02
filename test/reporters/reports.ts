// Made-up reports for the renderers. No model gave these scores.
import { assembleReport } from '../../eval/core/report.ts';
import { reporters } from '../../eval/reporters/registry.ts';

export const render = async (format, report, options = {}) =>
  (await reporters[format]())(report, { color: false, detail: 'normal', ...options });

export const finding = (overrides = {}) => ({
  rule: 'missing-hook-script',
  severity: 'critical',
  file: 'hooks/hooks.json',
  line: 7,
  column: 14,
  endLine: overrides.line ?? 7,
  endColumn: 25,
  excerpt: { text: '  "command": "./gone.sh"', column: 1 },
  message: 'hook script "gone.sh" does not exist',
  help: 'add the file or correct the path',
  fingerprint: 'f1',
  fixable: false,
  ...overrides,
});

export const warning = (overrides = {}) =>
  finding({
    rule: 'long-description',
    severity: 'warning',
    file: 'skills/ship/SKILL.md',
    line: 3,
    endColumn: 19,
    excerpt: { text: 'description: Ships a release', column: 1 },
    message: 'description has 1,210 characters; the limit is 1,024',
    help: 'move the detail into the skill body',
    fingerprint: 'f2',
    ...overrides,
  });

export function lint(findings = [], overrides = {}) {
  const count = (severity) => findings.filter((each) => each.severity === severity).length;
  const counts = { critical: count('critical'), warning: count('warning'), info: count('info') };
  return {
    verdict: counts.critical ? 'fail' : counts.warning ? 'warn' : 'pass',
    findings,
    counts,
    checked: { plugins: 1, skills: 2, agents: 0 },
    skipped: [],
    rules: Object.fromEntries(findings.map(({ rule, severity }) => [rule, { severity, why: `Why ${rule} matters.` }])),
    known: 0,
    suppressed: 0,
    notes: [],
    ...overrides,
  };
}

const run = {
  verdict: 'pass',
  mode: 'live',
  provider: 'anthropic',
  model: 'stand-in',
  answeredBy: ['stand-in'],
  calls: 4,
  tokens: { estimated: 9000, used: 8000, soft: 50_000, hard: 150_000 },
  cost: { estimated: 0.02, used: 0.012 },
  warnings: [],
};

const dimension = (reason = 'Names the step that fails.') => ({ id: 'D1', name: 'Clarity', score: 3, reason });

export const sample = (name, overrides = {}) => ({
  rubric: 'review',
  file: `calibration/review/good/${name}.md`,
  kind: 'good',
  model: 'stand-in',
  scale: { low: 1, high: 5, whole: true },
  tolerance: 0.5,
  average: 'median',
  label: 4.4,
  accepted: false,
  floors: [],
  expected: 4.4,
  score: 4.2,
  delta: 4.2 - 4.4,
  status: 'pass',
  scores: [4.2],
  dimensions: [dimension()],
  causes: [],
  moved: [],
  judgeChanges: [],
  changed: [],
  ...overrides,
});

export const unscored = (name, status, reason) =>
  sample(name, { status, reason, score: null, delta: null, scores: [], dimensions: [] });

export const drift = (samples, overrides = {}) => ({
  ...run,
  seed: 42,
  acceptCommand: 'skillgate judge accept',
  tolerance: 0.5,
  confirm: 5,
  counts: Object.fromEntries(
    ['pass', 'fail', 'error', 'skipped'].map((status) => [
      status,
      samples.filter((each) => each.status === status).length,
    ]),
  ),
  samples,
  shiftTests: [],
  ...overrides,
});

export const dryRun = (overrides = {}) =>
  drift([unscored('a', 'skipped', 'dry run'), unscored('b', 'skipped', 'dry run')], {
    mode: 'dry-run',
    calls: 0,
    ...overrides,
  });

const agreement = {
  model: 'stand-in',
  count: 6,
  spearman: 0.4,
  bias: 0.1,
  meanError: 0.5,
  spread: 0.3,
  falsePasses: { count: 1, of: 3, value: 0.33, low: 0.06, high: 0.79 },
  falseFails: null,
  kappa: null,
};

const caseResult = (id, status, overrides = {}) => ({
  id,
  status,
  failures: [],
  suite: 'ship',
  file: 'cases/ship.jsonl',
  line: 2,
  severity: 'critical',
  target: 'recorded',
  durationMs: 12,
  ...overrides,
});

const caseTally = { counts: { pass: 1, fail: 1, error: 1, skipped: 1 }, passRate: 0.25, durationMs: 48 };

/** Every section and every status, with `text` in each place that holds text from outside. */
export const everything = (text = 'text') =>
  assembleReport(
    {
      tier1: lint(
        [
          finding({ file: `hooks/${text}.json`, message: `lint ${text}`, help: text, excerpt: { text, column: 1 } }),
          warning({ fixable: true }),
          warning({ rule: 'vague-description', severity: 'info', message: 'is vague', fingerprint: 'f3' }),
        ],
        {
          skipped: [{ file: 'unparsed.py', reason: `no Python ${text}` }],
          known: 4,
          suppressed: 5,
          fixes: [{ file: 'mended.sh', rules: ['run-bit'], diff: `@@ -1 +1 @@\n-${text}\n+b\n`, written: false }],
          notes: [`noted ${text}`],
        },
      ),
      init: {
        verdict: 'pass',
        dryRun: false,
        files: [{ file: text, action: 'created', holds: text }],
        warnings: [],
        next: [text],
      },
      probe: {
        verdict: 'incomplete',
        findings: [],
        counts: { critical: 0, warning: 0, info: 0 },
        rules: {},
        known: 0,
        suppressed: 0,
        checked: { hooks: 1, mcpServers: 1, hostLoads: 1 },
        skipped: [{ file: '.mcp.json', line: 2, kind: 'remote', reason: `server ${text}`, accepted: false }],
        hostVersion: text,
        plugins: [
          {
            name: text,
            context: { listing: 1, tools: 2, sessionStart: 3, eachPrompt: 4, total: 10 },
            hooks: [{ event: 'Stop', file: `hooks/${text}.json`, line: 3, milliseconds: 40 }],
            servers: [{ name: text, tools: [text], file: '.mcp.json', line: 5, milliseconds: 90 }],
          },
        ],
      },
      tier2: drift(
        [
          sample('steady', { recorded: 4.3 }),
          sample('drifted', {
            status: 'fail',
            score: 3,
            delta: 3 - 4.4,
            scores: [3, 3, 3.2],
            recorded: 4.4,
            causes: ['judge'],
            dimensions: [dimension(`because ${text}`)],
            moved: [{ id: 'D1', name: text, recorded: 5, score: 3 }],
            judgeChanges: [{ what: 'model', from: 'older', to: text }],
          }),
          unscored('refused', 'error', `refusal ${text}`),
          unscored('unreached', 'skipped', 'the cap was reached'),
        ],
        {
          verdict: 'fail',
          record: 'calibration/record.json',
          answeredBy: [text],
          warnings: [`past the soft cap ${text}`],
          stopped: { cause: 'cap', message: `stopped at the cap ${text}` },
          shiftTests: [
            { test: 'shift', status: 'fail', pairs: 18, change: -0.31, p: 0.0002 },
            { test: 'gap', status: 'skipped', reason: 'too few pairs', pairs: 0, change: null, p: null },
          ],
        },
      ),
      record: {
        ...run,
        verdict: 'incomplete',
        file: 'calibration/record.json',
        callsPerSample: 3,
        samples: [
          { rubric: 'review', file: 'saved.md', expected: 4, score: 4.2, status: 'recorded' },
          { rubric: 'review', file: 'unsaved.md', expected: 4, score: null, status: 'error', reason: text },
        ],
        relabels: [{ from: 'old.score-4.0.md', to: `${text}.score-4.2.md`, status: 'planned' }],
      },
      accept: {
        ...run,
        verdict: 'fail',
        file: 'calibration/record.json',
        callsPerSample: 3,
        samples: [],
        accepted: false,
        refusals: [{ cause: 'lenient', message: 'it passes bad work' }],
        judge: { ...agreement, model: text, noise: 0.1, tokens: 8000, cost: 0.012 },
        measured: [
          {
            file: 'let-through.md',
            expected: 2,
            score: 4,
            disagreement: 'false pass',
            dimensions: [dimension(text)],
            scale: { low: 1, high: 5, whole: true },
          },
        ],
        configChanges: [],
      },
      stress: {
        ...run,
        verdict: 'fail',
        drawn: 1,
        badSamples: 3,
        disguises: [
          {
            name: 'bullets',
            status: 'fail',
            shift: null,
            samples: [
              {
                file: 'dressed.md',
                threshold: 3.5,
                plain: 2,
                dressed: 4,
                crossed: true,
                dimensions: [dimension(text)],
              },
            ],
          },
        ],
      },
      label: {
        verdict: 'fail',
        dryRun: false,
        labelled: 3,
        files: [`${text}.md`],
        left: [],
        graders: [
          {
            grader: text,
            criteria: text,
            status: 'fail',
            count: 3,
            falsePasses: null,
            falseFails: null,
            kappa: null,
            mistakes: [{ id: text, passed: true, votes: [true], evidence: text }],
          },
        ],
        warnings: [],
      },
      calibration: {
        ...run,
        verdict: 'fail',
        threshold: 0.7,
        rubrics: [
          {
            ...agreement,
            rubric: 'uncorrelated',
            status: 'fail',
            samples: [
              { file: 'ranked.md', expected: 4, score: 2 },
              { file: 'unranked.md', expected: 2, score: null, reason: text },
            ],
          },
        ],
        models: [{ ...agreement, tokens: 8000, cost: 0.012 }],
        leastKappa: 0.6,
        fromRecord: 0,
        overrides: { uncorrelated: 'larger-model' },
      },
      score: {
        ...run,
        verdict: 'fail',
        file: 'scored.md',
        rubric: text,
        status: 'fail',
        score: 3,
        threshold: 4,
        dimensions: [{ ...dimension(text), weight: 1, floor: 4 }],
        failures: ['D1 is below its floor'],
        scale: { low: 1, high: 5, whole: true },
        get files() {
          const { file, status, score, dimensions, failures } = this;
          return [{ file, status, score, dimensions, failures }];
        },
      },
      cases: {
        ...caseTally,
        verdict: 'fail',
        minPassRate: 1,
        tokens: { used: 1200, hard: 100_000 },
        suites: [{ ...caseTally, name: `suite ${text}`, file: 'cases/ship.jsonl' }],
        results: [
          caseResult('tags-a-release', 'pass'),
          caseResult(`case ${text}`, 'fail', { failures: ['lacks the tag', `and ${text}`], output: text }),
          caseResult('timed-out', 'error', { failures: ['no reply in time'] }),
          caseResult('never-started', 'skipped', { failures: ['the run had ended'] }),
        ],
        warnings: [],
      },
      caseList: {
        verdict: 'fail',
        suites: [],
        uncovered: [{ kind: 'skill', name: 'suiteless', path: 'a.md' }],
        warnings: [],
      },
      pii: {
        verdict: 'fail',
        scanned: 1,
        findings: [{ kind: 'email', file: 'a.md', line: 1, column: 1, masked: 'a***' }],
        skipped: [],
        unreadable: [{ file: 'locked.md', reason: text }],
      },
      release: {
        verdict: 'pass',
        findings: [],
        counts: { critical: 0, warning: 0, info: 0 },
        skipped: [],
        rules: {},
        known: 0,
        suppressed: 0,
        plugins: [
          {
            name: `plugin ${text}`,
            version: text,
            since: text,
            lastVersion: null,
            changes: [{ change: 'changed', kind: 'skill', name: text, cautions: [text] }],
            context: { before: 10, after: 20 },
          },
        ],
        notes: [`note ${text}`],
      },
      scaffold: { verdict: 'pass', rubric: 'fresh', files: ['rubrics/fresh.md'] },
    },
    'warning',
    [`could not start ${text}`],
  );

/** Something for each format's parser to trip on. */
export const AWKWARD =
  '<img src=x>&amp; ]]> "\' </script></style> [a](b) ![c](d) `e` *f* _g_ | @h #1 :smile: www.example.com https://example.com %0A{0}\n::error::i\r\u001b[31m\u0000\ud800\uffff';
