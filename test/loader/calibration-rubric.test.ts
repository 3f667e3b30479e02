import { expect, test } from 'vitest';
import { RubricShelf } from '../../eval/loader/calibration-rubric.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { folder } from '../support/folder.ts';

test("a broken rubric of the project's is refused, and the shipped one of its name does not stand in", () => {
  const shelf = new RubricShelf(openWorkspace(folder({ 'rubrics/bug-report.md': '# Bug report\n' })));
  expect(() => shelf.require('bug-report')).toThrow('rubrics/bug-report.md:1:1: rubric "bug-report" has no dimensions');
});
