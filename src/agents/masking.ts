import { mapTexts } from '../common/map-texts';
import type { DeviceSettings } from '../settings/device';
import { maskSecrets, withoutValues } from '../syntax/secrets';
import type { Agent, AgentEvent } from './agent';

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter value, such as `ollama` or `dummy-key`, is no secret and may be an ordinary word. */
const SHORTEST_SECRET = 12;
/** A program that prints without end must not fill the disk. */
const TRANSCRIPT_CHARS = 5_000_000;

/** An agent whose events and results hold none of this device's keys, whatever it or its vendor repeats. */
export function masked(agent: Agent, { apiKey = '', env }: DeviceSettings): Agent {
  const named = Object.entries(env).flatMap(([name, value = '']) => (SECRET_NAME.test(name) ? value : []));
  const keys = [apiKey, ...named].map((key) => key.trim()).filter((key) => key.length >= SHORTEST_SECRET);
  const withoutKeys = (text: string): string => withoutValues(text, keys);
  const withoutSecrets = (text: string): string => maskSecrets(withoutKeys(text));
  return {
    async run(request) {
      let room = TRANSCRIPT_CHARS;
      const emit = (event: AgentEvent): void => {
        if (event.type === 'transcript') room -= event.text.length;
        if (event.type !== 'transcript' || room >= 0) request.emit(mapTexts(event, withoutSecrets));
      };
      const result = await agent.run({ ...request, emit });
      // An evaluator's quotes are checked against the files, so a report is spared the guesswork.
      return mapTexts(result, result.kind === 'reported' ? withoutKeys : withoutSecrets);
    },
  };
}
