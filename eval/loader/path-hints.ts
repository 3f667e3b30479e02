// What a path says about whether users ever get a file. These are guesses: they lower a finding, or list a file as
// not checked.

const SAMPLE_FOLDER =
  /(^|\/)[_.]*([\w.-]+[-_])?(tests?|fixtures?|testdata|e2e|evals?|mocks?|snapshots?|examples?|samples?|templates?|scaffolds?|boilerplate)_*\//i;

const DRAFT_NAME =
  /(^|\/)[_.]*(drafts?|wip|in[-_]progress|experimental|deprecated|archived?|retired|disabled|old|backups?)(\/|\.md$|$)|[-_.](draft|wip|deprecated|disabled|old|bak)(\/|\.md$|$)|(^|\/)(_|wip[-_])/i;

/** Whether a folder on the way to a file holds tests, examples or templates. */
export const isSample = (path: string): boolean => SAMPLE_FOLDER.test(path);

export const isDraft = (path: string): boolean => DRAFT_NAME.test(path);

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
