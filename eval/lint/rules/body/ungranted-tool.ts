import type { Document } from '../../../loader/model.ts';
import { matchesInBody } from '../../body-text.ts';
import { entriesOf, toolNameOf } from '../../field-values.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Example, Rule } from '../../rule.ts';

/** Not the Agent tool, which an agent's text mostly names to say how the agent itself is started. */
const USE =
  /(?<=\b(?:[Uu]se|[Uu]sing|[Cc]all|[Ii]nvoke|via|with) (?:the )?[`*]{0,2})(?:Bash|Edit|Write|Read|Skill|WebFetch|WebSearch)(?=[`*]{0,2} tool\b)/g;

/** A call as authors write it, or an order to start a named skill. */
const SKILL_CALL = /(?<=\b[Ii]nvoke (?:the )?)(?:`?Skill(?=\()|(?:[`*]+[\w:/-]+[`*]+ )?skill\b)/g;

const reporting = (tools: string): Example => ({
  'agents/reviewer.md': `---\nname: reviewer\ndescription: Reviews a change.\ntools: ${tools}\n---\nSave your report with the Write tool.\n`,
});

export const ungrantedTool: Rule = {
  id: 'ungranted-tool',
  severity: 'warning',
  why: "An agent that lists its `tools` has no others, so it cannot follow a step that names one. A skill's `allowed-tools` takes no tool away, and is not checked. It is INFO when the text may warn against the tool, or give an example.",
  bad: reporting('Read'),
  good: reporting('Read, Write'),
  *check({ documents }) {
    for (const agent of documents.filter(({ kind }) => kind === 'agent')) {
      const granted = entriesOf(agent.fields.get('tools')).map(toolNameOf);
      if (granted.length === 0 || granted.includes('*')) continue;
      const uses = usesIn(agent).filter(({ tool }) => !granted.includes(tool));
      for (const use of uses) {
        yield withDoubt(use.block ? 'example' : doubtAbout(use, ['negated', 'example', 'optional']), {
          at: use.at(),
          message: `the agent is told to use ${use.tool}, which its "tools" leaves out`,
          help: `add ${use.tool} to "tools", or change the step`,
        });
      }
    }
  },
};

function usesIn(agent: Document) {
  const { text } = agent.file;
  const named = text.includes(' tool') ? [...matchesInBody(agent, USE)] : [];
  // A skill that is preloaded needs no call.
  const calls =
    text.includes('nvoke ') && !agent.fields.get('skills').exists ? [...matchesInBody(agent, SKILL_CALL)] : [];
  return [...named.map((use) => ({ ...use, tool: use.written })), ...calls.map((use) => ({ ...use, tool: 'Skill' }))];
}
