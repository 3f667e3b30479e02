import type { Rule } from '../../rule.ts';
import { cutValue } from './cut-value.ts';
import { duplicateAgentName } from './duplicate-agent-name.ts';
import { duplicateDescription } from './duplicate-description.ts';
import { earlyClosingFence } from './early-closing-fence.ts';
import { ignoredField } from './ignored-field.ts';
import { ignoredFrontMatter } from './ignored-front-matter.ts';
import { indentedField } from './indented-field.ts';
import { invalidComponentName } from './invalid-component-name.ts';
import { invalidFieldValue } from './invalid-field-value.ts';
import { invalidFrontMatter } from './invalid-front-matter.ts';
import { looseClosingFence } from './loose-closing-fence.ts';
import { misleadingAgentTools } from './misleading-agent-tools.ts';
import { mismatchedSkillName } from './mismatched-skill-name.ts';
import { misnamedMcpTool } from './misnamed-mcp-tool.ts';
import { missingDescription } from './missing-description.ts';
import { nonPortableYaml } from './non-portable-yaml.ts';
import { oversizedFrontMatter } from './oversized-front-matter.ts';
import { placeholderDescription } from './placeholder-description.ts';
import { unknownField } from './unknown-field.ts';
import { unknownForkAgent } from './unknown-fork-agent.ts';
import { unknownModel } from './unknown-model.ts';
import { unknownTool } from './unknown-tool.ts';
import { unloadablePreload } from './unloadable-preload.ts';
import { unreachableSkill } from './unreachable-skill.ts';

export const frontMatterRules: readonly Rule[] = [
  cutValue,
  duplicateAgentName,
  duplicateDescription,
  earlyClosingFence,
  ignoredField,
  ignoredFrontMatter,
  indentedField,
  invalidComponentName,
  invalidFieldValue,
  invalidFrontMatter,
  looseClosingFence,
  misleadingAgentTools,
  mismatchedSkillName,
  misnamedMcpTool,
  missingDescription,
  nonPortableYaml,
  oversizedFrontMatter,
  placeholderDescription,
  unknownField,
  unknownForkAgent,
  unknownModel,
  unknownTool,
  unloadablePreload,
  unreachableSkill,
];
