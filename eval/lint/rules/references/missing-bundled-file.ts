import type { Reference } from '../../../loader/model.ts';
import { isBuildOutput } from '../../../loader/path-hints.ts';
import { childPath, isWithin, nameOf } from '../../../source/paths.ts';
import { regionOf, wordsAround } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import {
  actionOn,
  doubtAbout,
  isDoubtedAnywhere,
  isMadeUp,
  isPattern,
  withDoubt,
  teachesAuthors,
  type Doubt,
} from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { deadPath, isMisspelt, isRunByHost } from '../../dead-paths.ts';

const SHELL = /^(|sh|bash|zsh|shell|console)$/;
/** A folder, or a file of a kind that programs write as they run. */
const STATE = /\/(?:[^./]*|[^/]+\.(?:jsonl?|log|db|sqlite))$/;
const POINTS_TO = /\b(?:see|read|load|consult|run)\W*$/i;

const telling = skillBody('Read `references/checklist.md` first.');

export const missingBundledFile: Rule = {
  id: 'missing-bundled-file',
  severity: 'warning',
  why: "The text sends the model to a file of the plugin or skill that is not there. It is INFO when the text may write or remove the file, give it as an example, announce it, build it or mean one in the user's project.",
  bad: telling,
  good: { ...telling, 'skills/ship/references/checklist.md': 'Run the tests.\n' },
  *check({ references }) {
    const missing = references.filter(({ form, target }) => /variable|mention/.test(form) && target.kind === 'missing');
    for (const mention of missing.filter(isAddressedToModel))
      yield withDoubt(doubtOn(mention), deadPath(mention, 'the file'));
  },
};

function isAddressedToModel(reference: Reference): boolean {
  const region = regionOf(reference);
  const isSample = region?.kind === 'fence' && !SHELL.test(region.language ?? '');
  return region?.kind !== 'comment' && !isSample && !isRunByHost(reference);
}

/** The path leads into the skill's own `references/`. No wording outweighs that, unless its subject is other skills. */
const isAmongReferences = ({ document, path, anchored }: Reference): boolean =>
  document.kind === 'skill' &&
  anchored &&
  isWithin(childPath(document.folder, 'references'), path) &&
  !(teachesAuthors(document) && document.file.text.includes('SKILL.md'));

function doubtOn(reference: Reference): Doubt | undefined {
  const { form, file, path, anchored, written, neighbours, foundElsewhere } = reference;
  if (isMisspelt(reference)) return undefined;
  const isInPage = file !== reference.document.file;
  if (isInPage && teachesAuthors(reference.document)) return 'example';
  if (!isInPage && isAmongReferences(reference) && !isPattern(reference)) return undefined;
  // The end of `<skill>/` is no redirection.
  const mayBeWritten = !written.includes('>') && isDoubtedAnywhere(reference, nameOf(path), 'written');
  if (isBuildOutput(written) || mayBeWritten) return 'written';
  const doubt = doubtAbout(reference, ['removed', 'negated', 'example', 'optional', 'planned', 'otherHost']);
  if (doubt) return doubt;
  if (isPattern(reference) || isMadeUp(nameOf(path).replace(/\.\w+$/, ''))) return 'example';
  const inFence = regionOf(reference)?.kind === 'fence';
  const { before } = wordsAround(reference);
  if (/"command":|[├└]─/.test(before)) return 'example';
  if (form === 'variable' && !anchored && STATE.test(written) && !POINTS_TO.test(before)) return 'written';
  if (!inFence && !POINTS_TO.test(before) && teachesAuthors(reference.document)) return 'example';
  // Text that explains plugin.json teaches how to write plugins.
  if (form === 'variable')
    return inFence && /\b(plugin|hooks)\.json\b|"command":/.test(file.text) ? 'example' : undefined;
  // The text gives the whole path in another place.
  if (!anchored && file.text.includes(`/${written}`)) return 'elsewhere';
  // The model looks for references/ in the skill's own folder, wherever else the file may be.
  if ((foundElsewhere && !written.startsWith('references/')) || doubtAbout(reference, ['elsewhere']))
    return 'elsewhere';
  const action = actionOn(reference);
  const isArgument = inFence && /\/\S+ .*$/.test(before) && !/(?:&&|[;|]) *\w* *$/.test(before);
  if (isArgument || (!action && /\w/.test(before.replace(/^\s*\d+\./, '')))) return 'example';
  // Any repository may have a scripts/ or assets/ folder, so a bare command proves little.
  const isBareCommand = action !== 'reads' && (inFence || written.startsWith('./'));
  // Nor does a list of files, none of whose folder is here. Only references/ is peculiar to skills.
  if (!action && neighbours.length === 0 && !written.startsWith('reference')) return 'elsewhere';
  return !anchored && (isBareCommand || /\bclone[ds]?\b/i.test(file.text)) ? 'elsewhere' : undefined;
}
