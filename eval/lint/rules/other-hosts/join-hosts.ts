import { groupBy } from '../../../core/lists.ts';
import type { OtherHost } from '../../../core/other-hosts/host.ts';
import { formatLocation } from '../../../source/location.ts';
import type { Problem } from '../../rule.ts';

interface HostProblem extends Problem {
  readonly host: OtherHost;
}

/** Makes one problem of those that several hosts have in one place. `word` puts their names into its message. */
export function joinHosts(
  problems: readonly HostProblem[],
  word: (hosts: string, message: string) => string,
): Problem[] {
  const groups = groupBy(problems, ({ at, message, help }) => `${formatLocation(at)} ${message} ${help}`);
  return [...groups.values()].flatMap((group) => {
    const names = group.map(({ host }) => host.name);
    const hosts = [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');
    return group
      .slice(0, 1)
      .map(({ at, message, help, severity }) => ({ at, message: word(hosts, message), help, severity }));
  });
}
