import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';

/** The files of a `.git` folder with one empty commit on main. `git init` would take longer than most hooks do. */
export const EMPTY_REPOSITORY = ((): [string, string | Buffer][] => {
  const who = 'User <user@example.com> 1700000000 +0000';
  const body = `tree 4b825dc642cb6eb9a060e54bf8d69288fbee4904\nauthor ${who}\ncommitter ${who}\n\nStart\n`;
  const commit = `commit ${body.length}\0${body}`;
  const hash = createHash('sha1').update(commit).digest('hex');
  return [
    ['HEAD', 'ref: refs/heads/main\n'],
    ['config', '[user]\nname = User\nemail = user@example.com\n'],
    ['refs/heads/main', `${hash}\n`],
    [`objects/${hash.slice(0, 2)}/${hash.slice(2)}`, deflateSync(commit)],
  ];
})();
