import type { Rule } from '../../rule.ts';
import { cutListingEntry } from './cut-listing-entry.ts';
import { longField } from './long-field.ts';
import { longRuleFile } from './long-rule-file.ts';
import { longSkill } from './long-skill.ts';
import { overfullListing } from './overfull-listing.ts';
import { oversizedComponent } from './oversized-component.ts';

export const limitRules: readonly Rule[] = [
  cutListingEntry,
  longField,
  longRuleFile,
  longSkill,
  overfullListing,
  oversizedComponent,
];
