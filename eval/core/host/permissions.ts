// What Claude Code 2.1.358 runs unasked. test/e2e/permissions.test.ts checks samples.

/** The host lets some or all uses of these pass, and asks about any other program. A name too many only spares a finding. */
export const READ_ONLY_PROGRAMS: readonly string[] = `
  [ arch base64 basename cal cat cd cmp column comm cut date df diff dirname docker du echo egrep expand expr false fd
  fdfind fgrep file find fmt fold free git grep groups head help hexdump history hostname id ifconfig jq locale ls lsof
  man md5sum netstat nl nproc numfmt od paste pgrep pr printf ps pwd readlink realpath rev rg sed seq sha1sum sha256sum
  sleep sort ss stat strings tac tail test timeout tput tr tree true tsort type uname unexpand uniq uptime wc which
  whoami xargs`
  .trim()
  .split(/\s+/);

export const GIT_COMMANDS_TO_APPROVE: readonly string[] = ['add', 'checkout', 'commit', 'fetch', 'pull', 'push'];
