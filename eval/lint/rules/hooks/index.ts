import type { Rule } from '../../rule.ts';
import { asyncGuard } from './async-guard.ts';
import { deadHookCondition } from './dead-hook-condition.ts';
import { deadMatcher } from './dead-matcher.ts';
import { endlessStopHook } from './endless-stop-hook.ts';
import { ignoredHookField } from './ignored-hook-field.ts';
import { ignoredHookOutput } from './ignored-hook-output.ts';
import { ignoredMatcher } from './ignored-matcher.ts';
import { invalidHook } from './invalid-hook.ts';
import { invalidHooksModule } from './invalid-hooks-module.ts';
import { invalidMatcher } from './invalid-matcher.ts';
import { misplacedHookEvents } from './misplaced-hook-events.ts';
import { nonBlockingExit } from './non-blocking-exit.ts';
import { posixOnlyHook } from './posix-only-hook.ts';
import { relativeHookScript } from './relative-hook-script.ts';
import { timeoutInMilliseconds } from './timeout-in-milliseconds.ts';
import { unknownHookEvent } from './unknown-hook-event.ts';
import { unknownHookInput } from './unknown-hook-input.ts';
import { unknownServerName } from './unknown-server-name.ts';
import { unsupportedHookType } from './unsupported-hook-type.ts';

export const hookRules: readonly Rule[] = [
  asyncGuard,
  deadHookCondition,
  deadMatcher,
  endlessStopHook,
  ignoredHookField,
  ignoredHookOutput,
  ignoredMatcher,
  invalidHook,
  invalidHooksModule,
  invalidMatcher,
  misplacedHookEvents,
  nonBlockingExit,
  posixOnlyHook,
  relativeHookScript,
  timeoutInMilliseconds,
  unknownHookEvent,
  unknownHookInput,
  unknownServerName,
  unsupportedHookType,
];
