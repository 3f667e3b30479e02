import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OTHER_HOSTS } from '../../eval/core/other-hosts/registry.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv, projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { lintFolder } from '../support/lint.ts';
import {
  PLUGIN_NAMES,
  pluginFiles,
  SAMPLE_FILES,
  SKILL_NAMES,
  skillsDroppedBy,
} from '../support/other-host-samples.ts';
import { canSandbox, listSkills, useSkill } from '../support/other-hosts.ts';

const PACKAGES = { codex: '@openai/codex', gemini: '@google/gemini-cli', copilot: '@github/copilot' };
const { dependencies } = JSON.parse(readFileSync(join(projectRoot, 'test/other-hosts/package.json'), 'utf8'));

/** The skills that our model gives the host, less those of the plugins that our rules say it refuses. */
async function predictSkills(root, id) {
  const workspace = openWorkspace(root);
  const { otherHosts } = await loadProject(workspace, cleanEnv());
  const { host, skills } = otherHosts.find((view) => view.host.id === id);
  const { findings } = await lintFolder(root);
  const refused = findings
    .filter(({ rule, severity }) => rule === 'invalid-host-manifest' && severity === 'critical')
    .filter(({ message }) => message.startsWith(host.name))
    .map(({ file, message }) => /plugins\/[\w-]+\//.exec(`${message} ${file}`)[0]);
  return skills
    .filter(({ file, refusals }) => refusals.length === 0 && !refused.some((path) => file.path.startsWith(path)))
    .map(({ file }) => basename(dirname(file.path)))
    .sort();
}

const FEATURES = {
  'inline-commands': '!`echo ran`',
  variables: ['PLUGIN_ROOT', 'PLUGIN_DATA', 'SKILL_DIR', 'PROJECT_DIR', 'SESSION_ID']
    .map((name) => `\${CLAUDE_${name}}`)
    .join(' '),
  arguments: 'given $ARGUMENTS',
  'disable-model-invocation': 'only-for-the-user',
};

const manualSkill = (name) => `---\nname: ${name}\ndescription: Tags.\ndisable-model-invocation: true\n---\nTag it.\n`;

const FEATURE_FILES = {
  '.agents/plugins/marketplace.json': { name: 'tools', plugins: [{ name: 'demo', source: './plugins/demo' }] },
  ...pluginFiles(
    'demo',
    {},
    {
      'skills/ship/SKILL.md': `---\nname: ship\ndescription: Ships.\n---\nStart ${FEATURES['inline-commands']} ${FEATURES.variables} ${FEATURES.arguments}\n`,
      'skills/manual/SKILL.md': manualSkill(FEATURES['disable-model-invocation']),
      'skills/guarded/SKILL.md': manualSkill('guarded-by-a-setting'),
      'skills/guarded/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    },
  ),
};

describe.each(OTHER_HOSTS.filter(({ version }) => version))('$name', ({ id, version, skills }) => {
  test('is pinned at the version that its facts name', () => {
    expect(dependencies[PACKAGES[id]]).toBe(version);
  });

  test('lists the skills that we say it loads, and treats their text as we say', async ({ skip }) => {
    skip(!canSandbox(), 'running with no network needs Linux and bwrap');
    const [samples, features] = [folder(SAMPLE_FILES), folder(FEATURE_FILES)];
    const [listed, sent] = await Promise.all([
      listSkills(id, folder(), samples, PLUGIN_NAMES),
      useSkill(id, folder(), features, 'demo', 'ship'),
    ]);
    expect.soft(SKILL_NAMES.filter((name) => !listed.includes(name))).toEqual(skillsDroppedBy(id));
    expect.soft(listed).toEqual(await predictSkills(samples, id));
    expect.soft(Object.keys(FEATURES).filter((feature) => sent.includes(FEATURES[feature]))).toEqual(skills.lacks);
    const isOffered = skills.lacks.includes('disable-model-invocation') && !skills.manualOnly;
    expect(sent.includes('guarded-by-a-setting')).toBe(isOffered);
  });
});
