import { Agent } from '../agent/agent.ts';
import type { OpenTarget } from './target.ts';

/** Claude Code in the sandbox, with the user's own model. */
export const agentTarget: OpenTarget = (context) => {
  const agent = new Agent(context);
  return agent.target(async (request) => {
    const model = await agent.relay.open(request.signal);
    return (await agent.run(request, agent.setUpCase(request), model)).output;
  });
};
