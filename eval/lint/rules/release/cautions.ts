import { quote } from '../../../core/text.ts';
import type { Problem } from '../../rule.ts';
import type { Caution, ReleaseEvidence } from './evidence.ts';

export const cautionsOf = ({ plugins }: ReleaseEvidence, wanted: Caution['cause'], help: string): Problem[] =>
  plugins
    .flatMap(({ cautions }) => cautions)
    .filter(({ cause }) => cause === wanted)
    .map(({ at, kind, name, text }) => ({ at, message: `the ${kind} ${quote(name)} ${text}`, help }));
