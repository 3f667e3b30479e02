// What a path suggests about a file. These are guesses, so they never apply to what a manifest names or a plugin loads.

const SAMPLE_FOLDER =
  /(^|\/)[_.]*([\w.-]+[-_])?(tests?|fixtures?|testdata|e2e|evals?|mocks?|snapshots?|examples?|samples?|templates?|scaffolds?|boilerplate)_*\//i;

/** Whether a folder on the way to a file holds tests, examples or templates. */
export const isSample = (path: string): boolean => SAMPLE_FOLDER.test(path);

/** Whether a path lies where a build or a package manager writes. */
export const isBuildOutput = (path: string): boolean =>
  /(^|\/)(node_modules|\.?venv|dist|build|out|target|vendor)(\/|$)/.test(path);

/** A page for the plugin's authors, which may sit among its components. */
export const isAuthorsNote = (path: string): boolean =>
  /(^|\/)(readme|claude|agents|gemini|contributing|changelog|license|todo|notes|template)(\.[\w-]+)?\.md$/i.test(path);

/** Whether the top of a component says that it is unfinished or retired. */
export const saysDraft = (text: string): boolean =>
  /\b(WIP|DRAFT|DEPRECATED)\b|[[(](draft|wip|deprecated)[\])]|^(draft: true|status: (draft|wip|deprecated))|\b([Nn]ot ready( yet|\.)|[Ww]ork in progress)/m.test(
    text.slice(0, 1000),
  );

/** Where copies for other hosts and translations are kept. */
export const isGenerated = (path: string): boolean =>
  /(^|\/)(\.[^/]+|docs?|i18n|locales?|translations?|generated|[a-z]{2}-[A-Z]{2}|\w*(codex|cursor|gemini|opencode)[^/]*)\/.*\//.test(
    path,
  );

/** Whether a path, or a text that has one, names a file that users often write for themselves. */
export const isSettingsFile = (path: string): boolean =>
  /(?:^|\/)(?:\.env|[\w.-]*(?:config|settings|credentials|token|secret)[\w.-]*)(?:['":]|$)/.test(path);
