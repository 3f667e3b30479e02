import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseShell } from '../../../eval/source/scripts/shell/parse-shell.ts';
import { UNKNOWN } from '../../../eval/source/scripts/shell/values.ts';

const read = (text, setting) =>
  parseShell(text, { variables: { R: '/r', 0: '/r/s/me.sh', BASH_SOURCE: '/r/s/me.sh' }, ...setting });
const uses = (text, setting) =>
  read(text, setting)
    .uses.filter(({ path }) => path.startsWith('/r') && !path.includes(UNKNOWN))
    .map(({ access, path, interpreter, guard }) => [interpreter ?? access, path, guard].filter(Boolean).join(' '));

describe('what a command line runs', () => {
  test.each([
    ['"$R/a b.sh" one', ['execute /r/a b.sh']],
    ['bash -euo pipefail "${R}"/a.sh', ['bash /r/a.sh']],
    ['/usr/bin/env -u X Y=1 python3.12 -W ignore -u $R/a.py', ['python /r/a.py']],
    ['exec timeout -s KILL 5 nohup node --no-warnings $R/a.js', ['node /r/a.js']],
    ['node -r $R/pre.js $R/a.ts', ['argument /r/pre.js', 'tsx /r/a.ts']],
    ['uv run --with x --script $R/a.py', ['python /r/a.py']],
    ['uv --directory $R run python a.py', ['read /r', 'python /r/a.py']],
    ['npx -y tsx@4 $R/a.ts', ['tsx /r/a.ts']],
    ['npx tool --config=$R/a.json', ['argument /r/a.json']],
    ['bun run --cwd $R a.ts', ['argument /r', 'bun /r/a.ts']],
    ['deno run -A --config $R/d.json $R/a.ts', ['argument /r/d.json', 'deno /r/a.ts']],
    ['cd $R/x && ./a.sh | node b.js', ['read /r/x', 'execute /r/x/a.sh', 'node /r/x/b.js']],
    ['(cd $R); ./a.sh', ['read /r']],
    ['if x; then cd $R; fi; ./a.sh', ['read /r']],
    ['echo "$(ruby $R/a.rb)" `$R/b`', ['other /r/a.rb', 'execute /r/b']],
    ['sh -c \'node "$R/a.js"\'', ['node /r/a.js']],
    ['sh -c \'"$0"/a; $1\' $R $R/b', ['argument /r', 'argument /r/b', 'execute /r/a', 'execute /r/b']],
    ['python3 -m tool $R/a.toml', ['argument /r/a.toml']],
    ['jq -f $R/a.jq < $R/in > $R/out', ['read /r/in', 'argument /r/a.jq']],
    ['echo $R/a.sh; grep $R/a; bash $R/$X.sh; bash $R/*.sh', []],
    ['D=$R/d; export E="$D/e"; . "$E/a.sh"', ['source /r/d/e/a.sh']],
    ['if x; then D=$R/a; else D=$R/b; fi; . $D/x', []],
    ['D=$R; read D; . $D/x; E=$R; for E in a; do . $E/x; done', []],
    ['. "$(dirname "$0")/a"; . "${0%/*}/b"; . "${R:-x}/c"', ['source /r/s/a', 'source /r/s/b', 'source /r/c']],
    [
      '. "$(cd -- "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." >/dev/null && pwd -P)/a"',
      ['read /r', 'source /r/a'],
    ],
    ['[ -f $R/a ] && . $R/a; [[ -x $R/b ]] && $R/b', ['source /r/a tested', 'execute /r/b prepared']],
    ['mkdir $R/d; cat $R/d/a; cp x $R/b; cat $R/b', ['read /r/d/a prepared', 'read /r/b prepared']],
    ['cat $R/a || true; npm run build; node $R/b', ['read /r/a fallback', 'node /r/b built']],
    ['command -v $R/a && $R/a', ['execute /r/a prepared']],
  ])('%s', (text, expected) => expect(uses(text)).toEqual(expected));

  test('single quotes hide a variable, unless it is replaced as text', () => {
    expect(uses("'${R}/a'")).toEqual([]);
    expect(uses("'${R}/a'", { replacesText: true })).toEqual(['execute /r/a']);
  });

  test('package scripts and inline code', () => {
    const { tasks, snippets } = read('npm --prefix $R run up; bun run --cwd $R/b start; node -e "f(" ; npm ci');
    expect(tasks.map(({ value, path }) => [value, path])).toEqual([
      ['up', '/r'],
      ['start', '/r/b'],
    ]);
    expect(snippets).toEqual([{ interpreter: 'node', value: 'f(', text: '"f("', offset: 58 }]);
  });
});

test('variables, with their quoting', () => {
  const { variables } = read('X=$A; b $B "$C" ${D:-1} "$(e $E)" $X > $F; [[ $G ]]');
  expect(variables.map(({ name, splits, optional }) => [name, splits, optional])).toEqual([
    ['A', false, false],
    ['B', true, false],
    ['C', false, false],
    ['D', true, true],
    ['E', true, false],
    ['F', false, false],
    ['G', false, false],
  ]);
});

describe('bash syntax', () => {
  test.each([
    '[[ a ]]',
    '(( a ))',
    'a=(1)',
    'a+=1',
    'cat <<<a',
    'cat <(a)',
    'a &>b',
    'a |& b',
    "a $'b'",
    'a {b,c}',
    'a ${b:1}',
    'a ${b/c/d}',
    'a ${b^^}',
    'a ${!b}',
    'a ${b[0]}',
    'a $RANDOM',
    'a $(<b)',
    'function a { b; }',
    'source a',
    '[ a == b ]',
    'set -o pipefail',
    'echo -e a',
    'read -r -d x a',
    'printf -v a b',
    'case a in a) b;& esac',
  ])('%s', (text) => expect(read(text).bashisms).toHaveLength(1));

  test.each([
    'a() { local b=1; }',
    '[ a = b ] && echo $((1 + 2)) ${a:-b} ${a#b} ${#a}',
    'a >b 2>&1',
    'jq \'{a,b}\' "[["',
    'find . -exec a {} \\;',
    "bash -c '[[ a ]]'",
    'set -eu; read -r a; trap b EXIT',
  ])('is not in %s', (text) => expect(read(text).bashisms).toEqual([]));
});

describe('syntax errors', () => {
  test.each([
    ['echo "a', 5, 'unterminated double quote'],
    ['echo "$(a &&)"', 12, "expected command after '&&'"],
    ['x; sh -c "if a"', 9, "expected 'then'"],
    ['[ -f a] && b', 0, 'the test lacks its closing "]", with a space before it'],
    ['[-f a ] && b', 0, 'the test lacks a space after "["'],
    ['cat <<E\na\n  E\nb\n', 4, 'the here-document never ends, as its closing E has spaces around it'],
  ])('%s', (text, offset, message) => expect(read(text)).toEqual({ status: 'invalid', offset, message }));

  test('data after the last exit is not code', () => {
    expect(read('a\nexit 0\n) " data').status).toBe('parsed');
    expect(read('a || exit 0\n) " data').status).toBe('invalid');
  });

  test.each([
    ['substitutions', '$('.repeat(20_000)],
    ['branches', `${'if a; then '.repeat(5000)}b${'; fi'.repeat(5000)}`],
    ['length', 'a;'.repeat(300_000)],
  ])('too much is skipped: %s', (_, text) => expect(read(text).status).toBe('skipped'));

  test('no text makes the parser throw', () => {
    const pieces = [...' \n"\'`$(){}[]<>|&;\\=#a', 'if ', 'fi', 'sh -c ', 'cd ', '$R', '<<', 'uv run ', 'env '];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(texts, (text) => (read(text).offset ?? 0) <= text.length),
      { seed: 1, numRuns: 2000 },
    );
  });
});
