// What the words round a path or a name suggest about it. These are guesses, so they put a finding in doubt and
// never remove it.
import type { Document, Passage } from '../loader/model.ts';
import { regionOf, wordsAround } from './body-text.ts';
import { textOf } from './field-values.ts';
import type { Problem } from './rule.ts';

const DOUBTS = {
  negated: 'the text may warn against it',
  example: 'the text may give it as an example',
  optional: 'the text may do without it',
  written: 'the text may have it written first',
  removed: 'the text may only have it removed',
  elsewhere: 'the text may mean a file in another place',
  alternative: 'the text may mean another way of installing',
  otherHost: 'the text may be about another program than Claude Code',
  planned: 'the text may speak of what is to come',
  former: 'the text may speak of an earlier version',
  defined: 'the text may say what it stands for',
  aside: 'the text may only mention it in passing',
} as const;

export type Doubt = keyof typeof DOUBTS;

interface Cue {
  /** In the same sentence. */
  readonly before?: RegExp;
  readonly after?: RegExp;
  /** In the line that introduces the block, list or table that holds the passage. */
  readonly leadIn?: RegExp;
  /** In the nearest line above that starts with `#`. */
  readonly heading?: RegExp;
}

const OPTIONAL = /\bif (?:\w+ ){0,3}(?:exists?|present|available|any|missing|absent)\b|\boptional(?:ly)?\b/i;
const OF_USER = /\b(?:user's|your|their|target|project|repo|repository|upstream|workspace|codebase|clone)\b/i;
const OTHER_INSTALL =
  /\b(?:overrid\w+|cop(?:y|ied)|cp|install\w*|manual\w*|by hand|stand-?alone|fall(?:s |ing )?back|legacy|otherwise)\b/i;

const OTHER_HOST = /^(?!.*\bClaude\b).*\b(?:Codex|Copilot|Cursor|Gemini|Kimi|OpenCode|Droid|Qwen|Grok|Antigravity)\b/;
const PLANNED =
  /\b(?:planned|future|roadmap|soon|coming|todo|tbd|(?:once|when|after) (?:it is |it's )?(?:published|released|listed))\b|\[ \]/i;
const FORMER =
  /\b(?:removed|renamed|moved|gone|no longer|replace[sd]|deprecated|retired|formerly|previously|legacy|old(?:er)?|was)\b/i;

const CUES: Readonly<Record<Exclude<Doubt, 'aside'>, Cue>> = {
  negated: {
    before:
      /(?:\b(?:not|never|avoid|instead of|rather than|no longer|no need)\b|n't\b)[^,:—]*(?:(?:`|_type:)[^`]*)?$|\b(?:there (?:is|are) no(?: \w+)?|no)\b(?:\W|\bor\b)*$|\b(?:wrong|bad)\b|[❌✗]/i,
    after: /^\W*(?:does not|doesn't|is not|isn't|is wrong|fails)\b|[❌✗]/i,
    leadIn: /\b(?:wrong|bad|incorrect|don't|do not|never|avoid)\W*$|[❌✗]/i,
  },
  example: {
    before: /\b(?:for (?:example|instance)|e\.g|such as|like|would|could|might)\b|\bexample\W*:/i,
    after: /^\W*(?:would|could|might)\b/i,
    leadIn:
      /\b(?:for (?:example|instance)|e\.g|such as|looks? like|(?:example|sample|expected) (?:output|report))\b|\b(?:output|prints|shows)\W*$/i,
  },
  optional: {
    before: new RegExp(`${OPTIONAL.source}|\\b(?:whether|if|(?:check|look) for)\\W*$|\\[ -[a-z] \\W*$`, 'i'),
    after: OPTIONAL,
  },
  written: {
    after: /^\W*(?:is|are|gets?|will be) (?:then )?(?:created|generated|written|saved)\b/i,
    leadIn: /\b(?:creates?|generates?|writes?|produces?|outputs?)(?: \w+){0,3}\W*:\W*$/i,
  },
  removed: { before: /\b(?:rm|unlink)\s[^&|;]*$|\b(?:[Dd]elete|[Rr]emove)(?: the)?(?: files?)?\W*$/ },
  elsewhere: {
    before: new RegExp(`${OF_USER.source}|(?:…'s|\\b(?:see|run|read) its)\\W*$`, 'i'),
    after: new RegExp(`^\\W*(?:in|of|from|at) (?:\\w+ ){0,2}${OF_USER.source}`, 'i'),
  },
  alternative: { before: OTHER_INSTALL, after: OTHER_INSTALL, leadIn: OTHER_INSTALL },
  otherHost: { before: OTHER_HOST, after: OTHER_HOST, leadIn: OTHER_HOST, heading: OTHER_HOST },
  planned: { before: PLANNED, after: PLANNED, leadIn: PLANNED, heading: PLANNED },
  former: {
    before: FORMER,
    after: FORMER,
    leadIn: FORMER,
    heading: /\b(?:removed|deprecat|retired|migrat|upgrad|changelog|history|v\d)/i,
  },
  defined: {
    before:
      /\b(?:replace|substitute|resolve|set|let|where(?:ver)?(?: you see)?)\W*$|\b(?:directory|folder)\b[^(]*\(\W*$/i,
    after: /^\W*(?:is|means|refers to|stands for|=|below|with)(?:\s|,)/i,
  },
};

const VERB = new RegExp(
  [
    /\b(see|read|load|consult|refer|follow|open|check|review|described|documented|defined|details|listed)\b/,
    /\b(run|use|using|execute|call|invoke|copy|apply|fill|python3?|bash|sh|node(?!\.js)|uv)\b/,
    /\b((?:creat|writ|sav|generat|stor|plac|produc|updat)(?:e|es|ed|ing|ten)|(?:output|append|add|export|put)s?|mkdir|touch|tee)\b/,
    /((?:[^-]>|\s(?:-o|--out\w*)[ =]|\b(?:cp|mv) \S+ ) ?"?$)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const LOOK_BACK = 1000;
const SENTENCE_END = /(?<!\be\.g|\bi\.e)[.!?;]\s/;

const OPENS_BLOCK = /^\s*(?:[-*+] |\d+[.)] |[#|<>]|```|~~~|\*\*|$)/;
const CLOSES_BLOCK = /^\s*(?:[#|<]|```|~~~|$)|[:*.!?]\s*$/;

/** The words round a passage, with the line above and the line below where prose was wrapped. */
function unwrapped(passage: Passage): { before: string; after: string } {
  const { file, bodyStart, offset, written } = passage;
  const { before, after } = wordsAround(passage);
  if (regionOf(passage)?.kind === 'fence') return { before, after };
  const line = before + written + after;
  const above =
    file.text
      .slice(Math.max(bodyStart, offset - LOOK_BACK), offset)
      .split('\n')
      .at(-2) ?? '';
  const below = file.text.slice(offset, offset + LOOK_BACK).split('\n', 2)[1] ?? '';
  const runsOn = (first: string, second: string) => !CLOSES_BLOCK.test(first) && !OPENS_BLOCK.test(second);
  return {
    before: runsOn(above, line) ? `${above} ${before.trimStart()}` : before,
    after: runsOn(line, below) ? `${after} ${below.trimStart()}` : after,
  };
}

/** The sentence on each side of a passage, with other code spans and paths blanked out. */
function sentenceAround(passage: Passage): { before: string; after: string } {
  const { before, after } = unwrapped(passage);
  const blank = (text: string) => text.replace(/`[^`]*`|[\w.-]+\/[\w./-]+/g, '…');
  return {
    before: blank(before).split(SENTENCE_END).at(-1) ?? '',
    after: blank(after.replace(/^"?`/, '')).split(SENTENCE_END, 1)[0] ?? '',
  };
}

function leadInOf(passage: Passage): string {
  const region = regionOf(passage);
  const start = region?.kind === 'fence' ? region.start : passage.offset;
  const lines = passage.file.text.slice(Math.max(passage.bodyStart, start - LOOK_BACK), start).split('\n');
  if (region?.kind === 'fence') return lines.findLast((line) => line.trim()) ?? '';
  const inList = (line = '') => /^\s*(?:(?:[-*+]|\d+\.) |\|)/.test(line);
  // In a long list, the first line in reach is only the end of an item.
  const whole = start - LOOK_BACK > passage.bodyStart ? lines.slice(1) : lines;
  return (inList(lines.at(-1)) && whole.findLast((line) => line.trim() && !inList(line))) || '';
}

function headingOf({ file, bodyStart, offset }: Passage): string {
  const lines = file.text.slice(Math.max(bodyStart, offset - LOOK_BACK), offset).split('\n');
  return lines.findLast((line) => line.startsWith('#')) ?? '';
}

/** What the nearest verb before a path does with it. "To generate it, run …" runs it. */
export function actionOn(passage: Passage): 'reads' | 'runs' | 'writes' | undefined {
  const last = [...sentenceAround(passage).before.matchAll(VERB)].at(-1);
  return last && (last[1] ? 'reads' : last[2] ? 'runs' : 'writes');
}

const DIRECTS =
  /\b(?:see|read|load|consult|refer|follow|run|use|execute|call|invoke|launch|spawn|dispatch|delegate)\b/i;

/** Whether the model is sent to what a passage names: by a code block, its sentence, or the line above its list. */
function isStep(passage: Passage): boolean {
  if (regionOf(passage)?.kind === 'fence' || DIRECTS.test(sentenceAround(passage).before)) return true;
  const leadIn = leadInOf(passage);
  return /^(?:reads|runs)$/.test(actionOn(passage) ?? '') || (DIRECTS.test(leadIn) && !/^#|\bsee also\b/i.test(leadIn));
}

/** The first of these doubts that the words round a passage raise. */
export function doubtAbout(passage: Passage, doubts: readonly Doubt[]): Doubt | undefined {
  const { before, after } = sentenceAround(passage);
  return doubts.find((doubt) => {
    if (doubt === 'aside') return !isStep(passage);
    const cue = CUES[doubt];
    if (doubt === 'written' && actionOn(passage) === 'writes') return true;
    if (cue.before?.test(before) || cue.after?.test(after)) return true;
    return cue.leadIn?.test(leadInOf(passage)) || cue.heading?.test(headingOf(passage));
  });
}

/** Whether the words round any place where the file holds `text` raise a doubt. */
export function isDoubtedAnywhere({ file, bodyStart }: Passage, text: string, doubt: Doubt): boolean {
  let offset = file.text.indexOf(text, bodyStart);
  for (let tries = 0; offset >= 0 && tries < 50; tries++, offset = file.text.indexOf(text, offset + 1)) {
    const start = /[\w${}./-]*$/.exec(file.text.slice(Math.max(0, offset - 200), offset))?.[0] ?? '';
    if (doubtAbout({ file, bodyStart, offset: offset - start.length, written: start + text }, [doubt])) return true;
  }
  return false;
}

/** Whether a name is one that authors make up for the reader to replace. */
export const isMadeUp = (name: string): boolean =>
  /^(?:x+|y|z|foo|bar|script|file|name|example|command|skill|(?:my|your|some|new)[-_].+)$|(?:^|[-_])(?:plugin|skill|command|agent|marketplace|repo|user)-?name$/i.test(
    name,
  ) || /[-_]NAME$|(?:^|-)X(?:-|$)/.test(name);

/** `FEATURE-ID.md`, `adr-NNNN.md` and `YYYY-MM-DD.md` stand for the files of a template. */
export const isPattern = ({ written }: Passage): boolean =>
  /(?<![A-Za-z])(?:NN+|XX+|YYYY|xxx+)(?![A-Za-z])|[-_](?:ID|NAME)\b|\bfilename\./.test(written);

/** A skill on how to write skills names the files of the skills to be written. */
export const teachesAuthors = ({ name, fields }: Document): boolean =>
  /\b(?:skill|plugin)s?\b/.test(name) ||
  /\b(?:creat|writ|author|build|develop)\w* (?:[\w-]+ ){0,3}(?:skill|plugin)s?\b/i.test(
    textOf(fields.get('description')).replace(/\bthis skill\b/gi, '.'),
  );

/** A doubtful problem is INFO, and is not fixed. */
export const withDoubt = (doubt: Doubt | undefined, problem: Problem): Problem =>
  doubt ? { at: problem.at, message: problem.message, help: problem.help, doubt: DOUBTS[doubt] } : problem;
