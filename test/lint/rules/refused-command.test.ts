import { describe, expect, it } from 'vitest';
import { probed } from '../../support/probe.ts';
import { documents } from '../../support/programs.ts';

const SCRIPT = `import argparse
p = argparse.ArgumentParser()
verbs = p.add_subparsers()
verbs.add_parser("list").add_argument("--as", choices=["json", "text"])
add = verbs.add_parser("add")
add.add_argument("--name", required=True)
add.add_argument("--count", type=int)
p.parse_args()
`;

describe('refused-command', () => {
  it.each([
    ['list --name <name>', 'unrecognized arguments: --name 1'],
    ['list --as csv', "invalid choice: 'csv'"],
    ['add --count 2', 'required: --name'],
  ])('finds %s', async (args, said) => {
    const findings = await probed(documents('tool.py', SCRIPT, args));
    expect(findings).toEqual([expect.stringContaining('SKILL.md:5:1 warning refused-command: "tool.py" refuses')]);
    expect(findings[0]).toContain(said);
  });

  it.each(['list --as <format>', 'list --as FORMAT', 'list --as json|text', 'add [--name N]', 'add ...', 'add <more>'])(
    'passes %s',
    async (args) => expect(await probed(documents('tool.py', SCRIPT, args))).toEqual([]),
  );
});
