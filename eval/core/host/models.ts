// Checked against Claude Code 2.1.358, which sends any other name to the API as it is written.

/** In any letter case, and with or without `[1m]`. */
export const MODEL_ALIASES: readonly string[] = ['sonnet', 'opus', 'haiku', 'fable', 'best', 'opusplan', 'inherit'];

export const MODEL_FAMILIES: readonly string[] = ['sonnet', 'opus', 'haiku', 'fable', 'mythos'];

/** Claude Sonnet 4 and 4.5, and the generations before them. */
export const RETIRED_MODEL = /^claude-(?:instant|[123](?:[-.]|$)|sonnet-4-(?:0|20250514|5|5-20250929)$)/;
