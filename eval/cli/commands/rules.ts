import { Option, type Command } from 'commander';
import { EXIT } from '../../core/verdict.ts';
import { stringify } from '../../reporters/json.ts';
import type { Session } from '../session.ts';

export function addRulesCommand(program: Command, session: Session): void {
  program
    .command('rules')
    .description('list the rules of Tier 1, or explain one with a bad and a good example')
    .argument('[id]', 'the rule to explain')
    .addOption(new Option('--format <format>', 'how to print them').choices(['console', 'json']).default('console'))
    .action(async (id: string | undefined, { format }: { format: string }) => {
      const { explainRule, listRules } = await import('../../lint/reference.ts');
      const { findRule, RULES } = await import('../../lint/rules/index.ts');
      const rule = id === undefined ? undefined : findRule(id);
      const rules = (rule ? [rule] : RULES).map((each) => ({ ...each, foldsRepeats: undefined }));
      if (format === 'json') session.stdout.write(stringify({ version: 1, rules }));
      else session.stdout.write(rule ? explainRule(rule) : listRules());
      session.exitCode = EXIT.pass;
    });
}
