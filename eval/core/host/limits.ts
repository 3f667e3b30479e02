/** Observed in Claude Code 2.1.358 on its default model. The host counts UTF-16 units. */
export const LISTING_LIMITS = {
  /** One skill's description and when_to_use, joined by " - ". */
  entry: 1536,
  /** All entries together. Past it, skills are listed by name alone. */
  total: 30_000,
  /** About how much of the total the host's own skills take. */
  builtIn: 6400,
} as const;

/** https://agentskills.io/specification. Claude Code loads skills that pass these; other loaders may not. */
export const AGENT_SKILLS_LIMITS = { name: 64, description: 1024, compatibility: 500, lines: 500 } as const;

/** Observed in Claude Code 2.1.358: it drops a skill, command or agent whose file is larger. */
export const COMPONENT_BYTES = 1024 * 1024;

/** How long Claude Code 2.1.358 waits for a server to connect. */
export const SERVER_SECONDS = 30;
