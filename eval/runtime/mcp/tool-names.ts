import { bundledToolPrefix } from '../../core/host/tools.ts';
import type { PluginParts } from '../../loader/model.ts';

const plain = (name: string): string => name.replace(/[^\w-]/g, '_');

/** The name under which the host offers a server's tool. */
export const toolNameOf = ({ kind, name }: PluginParts, server: string, tool: string): string =>
  `${kind === 'plugin' ? bundledToolPrefix(name, server) : `mcp__${plain(server)}`}__${plain(tool)}`;
