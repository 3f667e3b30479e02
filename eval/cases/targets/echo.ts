import { outputOf } from './reply.ts';
import type { OpenTarget } from './target.ts';

export const echoTarget: OpenTarget = () => ({ instant: true, run: ({ input }) => outputOf(input, input.prompt) });
