import type { Data } from '../../source/data.ts';
import type { Check } from '../case.ts';
import { skillNotUsed, skillUsed, toolNotUsed, toolUsed } from './agent.ts';
import type { CheckContext, DocumentCheck, Expectation } from './check.ts';
import { contains, containsMost, notContains, valueContains } from './contains.ts';
import { custom } from './custom.ts';
import { equals, jsonEquals, valueEquals } from './equals.ts';
import { exitSuccess } from './exit-success.ts';
import { fileContains, fileCreated, fileNotCreated } from './files.ts';
import { decision, stops, updatedInput, userSees } from './hooks.ts';
import { reference, rubric } from './judged.ts';
import { regex, valueMatches } from './regex.ts';
import { arrayLength, notEmpty } from './size.ts';
import { toolsOffered } from './tools-offered.ts';

// After a change here, `npx vitest run test/cases/schemas.test.ts -u` writes the published schemas again.

/** The keys of `expect`, in JSON Lines. */
export const EXPECTATIONS: Readonly<Record<string, Expectation>> = {
  equals,
  contains,
  containsMost,
  notContains,
  regex,
  jsonEquals,
  fileCreated,
  fileNotCreated,
  fileContains,
  exitSuccess,
  skillUsed,
  skillNotUsed,
  toolUsed,
  toolNotUsed,
  decision,
  updatedInput,
  userSees,
  stops,
  toolsOffered,
  rubric,
  reference,
  custom,
};

export const compileChecks = (expect: Data, context: CheckContext, startingFiles: readonly string[]): Check[] =>
  expect
    .members()
    .flatMap((member) => EXPECTATIONS[member.key]?.compile(member, context, { expect, startingFiles }) ?? []);

/** The kinds of `judge: deterministic`, in YAML. */
export const DOCUMENT_CHECKS: Readonly<Record<string, DocumentCheck>> = {
  regex: valueMatches,
  not_empty: notEmpty,
  array_length: arrayLength,
  equals: valueEquals,
  contains: valueContains,
};
