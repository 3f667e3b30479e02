import { readOrEmpty } from '../process/process-tree.ts';

/**
 * Linux counts, for each network namespace, the packets that found no route or no listener. That shows a try at the
 * network in any language, whatever the program then prints. A name is looked up by UDP, perhaps on loopback.
 */
export function countFailedConnections(): { readonly outside: number; readonly closedPort: number } {
  // Each protocol has a line of names, and then one of values.
  const rows = readOrEmpty('/proc/net/snmp')
    .split('\n')
    .map((line) => line.split(' '));
  const count = (protocol: string, name: string) => {
    const [names = [], values = []] = rows.filter(([label]) => label === protocol);
    return Number(values[names.indexOf(name)] ?? 0);
  };
  const version6 = Number(/^Ip6OutNoRoutes\s+(\d+)/m.exec(readOrEmpty('/proc/net/snmp6'))?.[1] ?? 0);
  return {
    outside: count('Ip:', 'OutNoRoutes') + count('Udp:', 'NoPorts') + version6,
    closedPort: count('Tcp:', 'AttemptFails'),
  };
}
