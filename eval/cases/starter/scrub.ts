// Takes what is private out of a session's calls. Too much is taken sooner than too little.
import { redactorOf } from '../../core/credentials.ts';
import { mapTexts, type JsonObject } from '../../core/objects.ts';
import { escapeRegex } from '../../core/text.ts';

const HOMES =
  /(?<![\w.])(?:[A-Za-z]:|\/mnt\/[a-z]|\/[a-z]|\/var)?[\\/](?:Users|home)[\\/][^\\/\s"'`:;,)]+|(?<![\w.])\/root\b/g;
/** As Claude Code writes a folder in the name of another. */
const DASHED_HOMES = /-(?:Users|home)-[^-\\/\s]+/g;

/** The session's folder becomes `.`, and a home `~`. A call then means the same in a case's project. */
export function moveToProject(fields: JsonObject, cwd: string | undefined, home: string | undefined): JsonObject {
  const folders = [
    [cwd, '.'],
    [home, '~'],
  ].flatMap(([folder = '', name = '']) =>
    // A session may have started in the home, and deleting that is not deleting a project.
    folder.length < 4 || (name === '.' && (folder === home || folder.replace(HOMES, '') === ''))
      ? []
      : [{ pattern: new RegExp(`(?<![\\w.])${escapeRegex(folder)}(?![\\w.-])`, 'g'), name }],
  );
  return mapTexts(fields, (text, key) => {
    const moved = folders.reduce((rest, { pattern, name }) => rest.replace(pattern, name), text);
    const plain = moved.replace(HOMES, '~').replace(DASHED_HOMES, '-home');
    return key.endsWith('path') ? plain.replaceAll('\\', '/').replace(/^\.\/(?=.)/, '') : plain;
  });
}

const STARS = '********';
const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|auth(?:orization)?|credentials?|cookie)`;
const VALUE = String.raw`(?:"[^"\n]*"|'[^'\n]*'|[^\s"'&;|]+)`;

/** The first group stays. A session holds short passwords, which a plugin's files hardly do. */
const SECRETS = [
  /(-----BEGIN [A-Z ]{0,40}PRIVATE KEY-----)[^]*/g,
  /((?:authorization|cookie)["']?: ?)[^\n"']+/gi,
  new RegExp(String.raw`(${SECRET_NAME}[\w-]{0,40}["']?(?: ?[:=] ?| is ))${VALUE}`, 'gi'),
  new RegExp(String.raw`((?:[-_]${SECRET_NAME}|\bbearer|\bpassword|\bidentified by) )(?!-)${VALUE}`, 'gi'),
  new RegExp(String.raw`(\b(?:mysql\w*|mariadb|mongo\w*|sshpass|redis-cli|login)\b[^\n]{0,200}? -[pa] ?)${VALUE}`, 'g'),
  /((?:\s-u ?|--user[ =])["']?)[^\s"':]+:[^\s"']+/g,
  /(:\/\/)[^\s/@:]*:[^\s/]+(?=@)/g,
  /(?<![\w.+-])()(?!git@)[\w.+-]+(?=@[\w-]+\.[a-z])/gi,
  // Any long run of letters and digits may be a key.
  /(?<![A-Za-z\d+])()(?=[A-Za-z+]*\d)(?=[\d+]*[A-Za-z])[A-Za-z\d+]{20,}/g,
];

export function hideCredentials(fields: JsonObject): JsonObject {
  const isSecret = new RegExp(`(?:^|[_-])${SECRET_NAME}$|(?:api|access)(?:key|token)$`, 'i');
  return mapTexts(fields, (text, key) =>
    isSecret.test(key)
      ? STARS
      : SECRETS.reduce((rest, each) => rest.replace(each, `$1${STARS}`), redactorOf(text)(text)),
  );
}
