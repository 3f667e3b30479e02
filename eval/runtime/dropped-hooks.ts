import validateGroups from 'virtual:validators/hook-groups';
import { eventNamed } from '../core/host/events.ts';
import type { Hook, PluginParts } from '../loader/model.ts';
import { formatLocation } from '../source/location.ts';

const isMalformed = ({ group, handler }: Hook): boolean =>
  !validateGroups([{ ...(group.value as object), hooks: [handler.value] }]);

/** Why Claude Code 2.1.358 never loads a hook, which must then not pass here either. */
export function whyDropped(hook: Hook, { hooks, hookSets }: PluginParts): string | undefined {
  if (isMalformed(hook)) return 'it is malformed, so Claude Code drops it';
  const fileOf = ({ handler }: Hook) => hookSets.find((set) => set.file?.file === handler.file)?.file?.file;
  const fatal = hooks.find((each) => eventNamed(each.event).isGuard && isMalformed(each) && fileOf(each));
  if (fatal)
    return `Claude Code unloads the plugin, since the hook at ${formatLocation(fatal.handler.at)} is malformed`;
  return fileOf(hook)?.bom ? 'Claude Code loads no hook from a file with a byte-order mark' : undefined;
}
