import { blockedHarmlessInput } from './blocked-harmless-input.ts';
import { bypassedGuard } from './bypassed-guard.ts';
import { abortingInlineCommand } from './aborting-inline-command.ts';
import { costlyContext } from './costly-context.ts';
import { crashingHook } from './crashing-hook.ts';
import { crashingScript } from './crashing-script.ts';
import { droppedTool } from './dropped-tool.ts';
import type { ProbeRule } from './evidence.ts';
import { failingHooksModule } from './failing-hooks-module.ts';
import { failingServer } from './failing-server.ts';
import { failureOnSpace } from './failure-on-space.ts';
import { fragileHook } from './fragile-hook.ts';
import { hangingHook } from './hanging-hook.ts';
import { hangingServer } from './hanging-server.ts';
import { hookError } from './hook-error.ts';
import { hostLoadError } from './host-load-error.ts';
import { lapsingGuard } from './lapsing-guard.ts';
import { noisyServer } from './noisy-server.ts';
import { refusedCommand } from './refused-command.ts';
import { rejectedHookOutput } from './rejected-hook-output.ts';
import { repeatingStopHook } from './repeating-stop-hook.ts';
import { slowHook } from './slow-hook.ts';
import { swallowedHookError } from './swallowed-hook-error.ts';
import { ungrantedCommand } from './ungranted-command.ts';
import { unloadedComponent } from './unloaded-component.ts';
import { unofferedTool } from './unoffered-tool.ts';
import { unreadHookOutput } from './unread-hook-output.ts';
import { writeToPluginFolder } from './write-to-plugin-folder.ts';

export const probeRules: readonly ProbeRule[] = [
  crashingHook,
  swallowedHookError,
  hookError,
  hangingHook,
  slowHook,
  blockedHarmlessInput,
  rejectedHookOutput,
  unreadHookOutput,
  repeatingStopHook,
  bypassedGuard,
  lapsingGuard,
  fragileHook,
  failingHooksModule,
  failingServer,
  hangingServer,
  noisyServer,
  droppedTool,
  unofferedTool,
  failureOnSpace,
  writeToPluginFolder,
  crashingScript,
  refusedCommand,
  abortingInlineCommand,
  ungrantedCommand,
  hostLoadError,
  unloadedComponent,
  costlyContext,
];
