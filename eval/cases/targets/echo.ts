import { outputOf } from './reply.ts';
import type { OpenTarget } from './target.ts';

export const echoTarget: OpenTarget = () => ({ run: ({ input }) => outputOf(input, input.prompt) });
