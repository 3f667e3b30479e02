import type { Rule } from '../../rule.ts';
import { accidentalArgument } from './accidental-argument.ts';
import { cutValue } from './cut-value.ts';
import { duplicateAgentName } from './duplicate-agent-name.ts';
import { duplicateField } from './duplicate-field.ts';
import { earlyClosingFence } from './early-closing-fence.ts';
import { ignoredField } from './ignored-field.ts';
import { indentedField } from './indented-field.ts';
import { invalidFieldValue } from './invalid-field-value.ts';
import { invalidFrontMatter } from './invalid-front-matter.ts';
import { invalidName } from './invalid-name.ts';
import { looseClosingFence } from './loose-closing-fence.ts';
import { mismatchedSkillName } from './mismatched-skill-name.ts';
import { misnamedMcpTool } from './misnamed-mcp-tool.ts';
import { missedFrontMatter } from './missed-front-matter.ts';
import { missingDescription } from './missing-description.ts';
import { nonPortableYaml } from './non-portable-yaml.ts';
import { oversizedFrontMatter } from './oversized-front-matter.ts';
import { placeholderDescription } from './placeholder-description.ts';
import { skippedFirstArgument } from './skipped-first-argument.ts';
import { surprisingAgentTools } from './surprising-agent-tools.ts';
import { unavailableOption } from './unavailable-option.ts';
import { unknownAgent } from './unknown-agent.ts';
import { unknownField } from './unknown-field.ts';
import { unknownModel } from './unknown-model.ts';
import { unknownTool } from './unknown-tool.ts';
import { unloadablePreload } from './unloadable-preload.ts';
import { unprefixedAgent } from './unprefixed-agent.ts';
import { unreachableSkill } from './unreachable-skill.ts';
import { unreplacedVariable } from './unreplaced-variable.ts';

export const frontMatterRules: readonly Rule[] = [
  accidentalArgument,
  cutValue,
  duplicateAgentName,
  duplicateField,
  earlyClosingFence,
  ignoredField,
  indentedField,
  invalidFieldValue,
  invalidFrontMatter,
  invalidName,
  looseClosingFence,
  mismatchedSkillName,
  misnamedMcpTool,
  missedFrontMatter,
  missingDescription,
  nonPortableYaml,
  oversizedFrontMatter,
  placeholderDescription,
  skippedFirstArgument,
  surprisingAgentTools,
  unavailableOption,
  unknownAgent,
  unknownField,
  unknownModel,
  unknownTool,
  unloadablePreload,
  unprefixedAgent,
  unreachableSkill,
  unreplacedVariable,
];
