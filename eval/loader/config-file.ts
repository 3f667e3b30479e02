import validateConfig from 'virtual:validators/config';
import type { Config } from '../core/config.ts';
import { UsageError } from '../core/errors.ts';
import { isRecord, lookUp } from '../core/objects.ts';
import { nearNames } from '../core/suggest.ts';
import { quote } from '../core/text.ts';
import type { Data } from '../source/data.ts';
import { parseJson } from '../source/json.ts';
import { formatLocation } from '../source/location.ts';
import { checkSchema, formatProblem } from '../source/schema.ts';
import type { SourceFile } from '../source/source-file.ts';
import configSchema from '../../schemas/config.schema.json' with { type: 'json' };

interface SchemaNode {
  readonly properties?: Readonly<Record<string, SchemaNode>>;
  readonly items?: SchemaNode;
}

const schema = configSchema as SchemaNode;

/** Throws for a wrong type or a near miss of one of our keys. Other keys may be another tool's, and pass. */
export function checkConfig(data: Data): Config {
  const problems = [...checkSchema(validateConfig, data).map(formatProblem), ...nearMisses(data, schema)];
  if (problems.length > 0) throw new UsageError(problems.join('\n'));
  const config = data.value as Config;
  const { tokens_soft: soft, tokens_hard: hard } = config.tiers?.tier_2_smoke ?? {};
  if (soft !== undefined && hard !== undefined && soft > hard) {
    const { at } = data.get('tiers').get('tier_2_smoke').get('tokens_soft');
    throw new UsageError(`${formatLocation(at)}: tokens_soft (${soft}) is above tokens_hard (${hard})`);
  }
  return config;
}

function* nearMisses(data: Data, node: SchemaNode): Generator<string> {
  for (const item of data.items()) yield* nearMisses(item, node.items ?? {});
  const known = node.properties ?? {};
  for (const member of data.members()) {
    const child = lookUp(known, member.key);
    const [meant] = child ? [] : keysNear(member, known);
    // tier_1_smoke would be a section for another tier, not a slip.
    const numbered = meant?.replace(/\d/g, '') === member.key.replace(/\d/g, '');
    if (child) yield* nearMisses(member, child);
    else if (meant && !numbered)
      yield `${formatLocation(member.keyAt)}: unknown key ${quote(member.key)}; did you mean ${quote(meant)}?`;
  }
}

/** `release_date` is one letter from `release_gate`, so that key goes by its value too. */
const keysNear = (member: Data, known: Readonly<Record<string, SchemaNode>>): string[] =>
  nearNames(member.key, Object.keys(known)).filter((key) => key !== GATE || namesGatePart(member));

const GATE = 'release_gate';
const namesGatePart = (member: Data): boolean =>
  member.oneOrMany().some(({ value }) => value === 'probe' || value === 'cases');

/** `config.json` is a common name. The file is ours when it says so, uses our nested keys, or has no keys but ours. */
export function isOurConfig(file: SourceFile): boolean {
  if (
    /"(tier_2_smoke|judge_models|spearman_threshold|skill_chars|rule_chars)"|"\$schema":\s*"[^"]*skillgate/.test(
      file.text,
    )
  )
    return true;
  const parsed = parseJson(file);
  if ('message' in parsed) return namesOurSettings(file.text);
  const members = parsed.data.members().filter(({ key }) => !key.startsWith('$') && key !== 'version');
  const usesOurKeys = (member: Data): boolean => {
    if (member.key === 'rules')
      return member
        .members()
        .some(({ key, string }) => key.includes('-') && /^(off|info|warning|critical)$/.test(string ?? ''));
    if (member.key === 'overrides') return member.items().some((item) => usesOurKeys(item.get('rules')));
    const section = sectionFor(member, schema);
    if (section === schema.properties?.[GATE]) return namesGatePart(member);
    return section !== undefined && member.members().some((each) => sectionFor(each, section));
  };
  const fits = (member: Data) =>
    sectionFor(member, schema) &&
    (isRecord(member.value) || member.key !== 'rules') &&
    (Array.isArray(member.value) || member.key !== GATE);
  return members.some(usesOurKeys) || (members.length > 0 && members.every(fits));
}

/** For a file that does not parse. To pass over ours would switch its gate and its limits off. */
function namesOurSettings(text: string): boolean {
  const words = new Set(text.match(/\w+/g));
  const hasSection = Object.entries(schema.properties ?? {}).some(
    ([key, { properties = {} }]) => words.has(key) && Object.keys(properties).some((own) => words.has(own)),
  );
  return hasSection || words.has(GATE) || /"[a-z]+(-[a-z]+)+":\s*"(off|info|warning|critical)"/.test(text);
}

function sectionFor(member: Data, { properties = {} }: SchemaNode): SchemaNode | undefined {
  return lookUp(properties, member.key) ?? lookUp(properties, keysNear(member, properties)[0] ?? '');
}
