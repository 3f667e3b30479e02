// What each operating system lacks as it is shipped. Runtimes such as Node are left out: a plugin may ask for one.

export type Platform = 'linux' | 'macos' | 'windows';

export const PLATFORM_NAMES: Readonly<Record<Platform, string>> = {
  linux: 'Linux',
  macos: 'macOS',
  windows: 'Windows',
};

export const DEFAULT_PLATFORMS: readonly Platform[] = ['linux', 'macos'];

interface Absence {
  readonly programs: RegExp;
  readonly from: readonly Platform[];
  /** Code that also starts one of these picks what the system has. */
  readonly rivals?: RegExp;
  readonly instead?: string;
}

const PYTHONS = /^(python[\d.]*|py|pip3?)$/;
const DESKTOP =
  /^(osascript|afplay|say|open|pbcopy|terminal-notifier|notify-send|xdg-open|paplay|aplay|xclip|powershell(\.exe)?)$/;

export const ABSENT_PROGRAMS: readonly Absence[] = [
  { programs: /^(python|py)$/, from: ['linux', 'macos'], rivals: PYTHONS, instead: 'python3' },
  { programs: /^pip$/, from: ['linux', 'macos'], rivals: PYTHONS, instead: 'python3 -m pip' },
  // The installer from python.org gives `python` and `py`.
  { programs: /^python3$/, from: ['windows'], rivals: PYTHONS },
  // Git Bash does not bring it.
  { programs: /^jq$/, from: ['windows'] },
  { programs: /^(powershell|cmd|wsl|[\w.-]+\.(exe|bat))$/, from: ['linux', 'macos'], rivals: DESKTOP },
  {
    programs: /^(osascript|afplay|say|open|pbcopy|pbpaste|terminal-notifier|caffeinate|launchctl)$/,
    from: ['linux', 'windows'],
    rivals: DESKTOP,
  },
  {
    programs: /^(notify-send|xdg-open|paplay|aplay|xclip|xsel|systemctl)$/,
    from: ['macos', 'windows'],
    rivals: DESKTOP,
  },
  { programs: /^(timeout|flock|setsid|tac|nproc|shuf)$/, from: ['macos'], rivals: /^g(timeout|tac|shuf)$/ },
];

/** A character that the usual code page of Windows in Western languages cannot hold. */
export const OUTSIDE_WINDOWS_1252 = /[^\p{ASCII}\u00a0-\u00ff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/u;
