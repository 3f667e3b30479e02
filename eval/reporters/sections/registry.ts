import type { Sections } from '../../core/report.ts';
import type { SectionModule } from '../section.ts';
import { accept } from './accept.ts';
import { calibration } from './calibration.ts';
import { caseList } from './case-list.ts';
import { cases } from './cases.ts';
import { drift } from './drift.ts';
import { label } from './label.ts';
import { init } from './init.ts';
import { lint } from './lint.ts';
import { pii } from './pii.ts';
import { probe } from './probe.ts';
import { record } from './record.ts';
import { sample } from './sample.ts';
import { release } from './release.ts';
import { scaffold } from './scaffold.ts';
import { score } from './score.ts';
import { stress } from './stress.ts';

export type Parts = Required<Sections>;

/** In the order of the report. A new part of `Sections` fails to compile until it is listed here. */
export const SECTIONS: { readonly [Id in keyof Parts]: SectionModule<Parts[Id]> } = {
  tier1: lint,
  release,
  probe,
  cases,
  tier2: drift,
  record,
  accept,
  calibration,
  stress,
  label,
  score,
  scaffold,
  caseList,
  sample,
  pii,
  init,
};

export const SECTION_IDS = Object.keys(SECTIONS) as (keyof Parts)[];
