import { expect, test } from 'vitest';
import { Patterns } from '../../eval/cases/checks/pattern.ts';

test('each of the matches that wait gets its own answer when the thread is replaced', async () => {
  const patterns = new Patterns();
  const { signal } = new AbortController();
  const numbers = Array.from({ length: 5200 }, (_, i) => i);
  const answers = await Promise.all(numbers.map((i) => patterns.compile('[05]$', '').matches(String(i), signal)));
  expect(answers).toEqual(numbers.map((i) => i % 5 === 0));
});
