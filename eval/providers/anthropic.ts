import type { Environment } from '../core/environment.ts';
import { codeOf } from '../core/errors.ts';
import { anthropicBatches } from './anthropic-batches.ts';
import { messageParams, readMessage, versionFor } from './anthropic-message.ts';
import { AnthropicServer, settingsFor } from './anthropic-server.ts';
import type { Provider } from './provider.ts';

export function anthropicProvider(env: Environment): Provider {
  const server = new AnthropicServer(env);
  return {
    name: 'anthropic',
    settingsFor,
    batches: anthropicBatches(server),
    async whyUnavailable() {
      if (!server.endpoint.key)
        return 'ANTHROPIC_API_KEY is not set; set it, or use --provider claude-cli with a Claude subscription';
      try {
        await server.connect();
        return undefined;
      } catch (error) {
        if (!codeOf(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
        return 'the package @anthropic-ai/sdk is not installed; reinstall skillgate';
      }
    },
    async complete(request, signal) {
      const sent = server.settingsToSend(request);
      const { messages } = await server.connect();
      try {
        const message = await messages.create(messageParams(request, sent), { signal, headers: versionFor([sent]) });
        return readMessage(message, request, sent, server.endpoint.secrets);
      } catch (error) {
        throw server.failure(error, [{ request, sent }]);
      }
    },
  };
}
