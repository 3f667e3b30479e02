// Checked against Claude Code 2.1.358 and its documentation.

/** Each part of `plugin@marketplace`. */
export const INSTALLABLE_NAME = /^[a-z0-9][\w.-]*$/i;

export const RESERVED_PLUGIN_NAME =
  /^(claude|anthropics?|cc[-_.]plugin(?=.))([-_.]|$)|official[-_.]?(claude|anthropic)|(claude|anthropic)[-_.]?official/i;

export const RESERVED_MARKETPLACE_NAME =
  /^(inline|builtin|skills-dir|synced)$|^claudeai-|official[-_.]?(claude|anthropic)|(claude|anthropic)[-_.]?official|^(claude|anthropic)[-_.]?(marketplace|plugins)/i;

/** Anthropic's own marketplaces, which may use reserved names. The host takes these names only from its GitHub account. */
export const ANTHROPIC_MARKETPLACES: readonly string[] = [
  'agent-skills',
  'anthropic-agent-skills',
  'anthropic-marketplace',
  'anthropic-plugins',
  'claude-code-marketplace',
  'claude-code-plugins',
  'claude-community',
  'claude-for-financial-services',
  'claude-for-legal',
  'claude-plugins-community',
  'claude-plugins-official',
  'claude-tag-plugins',
  'financial-services-plugins',
  'first-party-plugins',
  'healthcare',
  'knowledge-work-plugins',
  'life-sciences',
];

/** In plugin.json the host drops a bad value of these and loads the plugin. In a marketplace entry it stops the install. */
export const TOLERATED_FIELDS: readonly string[] = [
  '$schema',
  'author',
  'description',
  'displayName',
  'homepage',
  'keywords',
  'license',
  'repository',
];

/** The keys that the host takes from a plugin's settings. */
export const PLUGIN_SETTINGS: readonly string[] = ['agent', 'subagentStatusLine'];

/** Keys of a user's or project's settings that authors also try in a plugin's. */
export const USER_SETTINGS: readonly string[] = `
  allowedTools apiKeyHelper attribution effortLevel enableAllProjectMcpServers enabledMcpjsonServers enabledPlugins env
  extraKnownMarketplaces hooks includeCoAuthoredBy language mcpServers model outputStyle permissions sandbox statusLine`
  .trim()
  .split(/\s+/);

/** The host's own slash commands and skills, past ones included. A name too many only spares a finding. */
export const BUILT_IN_COMMANDS: readonly string[] = `
  add-dir agents batch branch btw bug cd chrome clear code-review color compact config context copy cost debug desktop
  diff doctor effort exit export fast feedback fork goal help hooks ide init insights install-github-app keybindings
  login logout loop mcp memory model output-style permissions plan plugin plugins pr-comments quit release-notes
  reload-plugins reload-skills remote-control rename resume review rewind run sandbox schedule security-review settings
  simplify skills stats status statusline tasks teleport terminal-setup theme todos upgrade usage verify vim voice
  workflows`
  .trim()
  .split(/\s+/);
