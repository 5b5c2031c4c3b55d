import { startScriptedModel } from '../../src/agents/scripted-model';
import { suiteTasks } from '../../src/engine/measure/suite';
import { reins, reinsJson } from '../support/cli';
import { finish } from '../support/project';
import { afterTest, scratchFolder, scrubbedEnv } from '../support/scratch';

export const SUITE = Object.fromEntries(suiteTasks().map((task) => [task.brief.id, task]));

export const FAIL = finish({ findings: [], verdict: 'fail' });

/** An empty folder outside any project, with a scripted model. */
export async function anywhere(script) {
  const model = await startScriptedModel(script);
  afterTest(() => model.close());
  const agent = { REINS_AGENT: 'api', ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: model.url };
  const place = { root: scratchFolder(), env: scrubbedEnv({ ...agent, REINS_SANDBOX: 'off' }) };
  return { model, reins: (...args) => reins(place, ...args), json: (...args) => reinsJson(place, ...args) };
}
