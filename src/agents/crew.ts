import { joinPhrases, phrase, type Phrase } from '../i18n/phrase';
import type { Precheck } from '../journal/records';
import type { BackEnd, DeviceSettings } from '../settings/device';
import type { Agent } from './agent';
import { api } from './api/driver';
import type { Billing, Driver, Readiness, Setup } from './back-end';
import { readModels, readRoles, type RoleChoice } from './choice';
import { claudeCode } from './claude-code/driver';
import { codex } from './codex/driver';
import { masked } from './masking';
import { knownPrice, UNKNOWN_PRICE, type Prices } from './prices';
import { command } from './programs/command';

const DRIVERS: Record<BackEnd, Driver> = { api, 'claude-code': claudeCode, codex, command };

/** The back ends of this device, and who works for which role. `preferred` is the one that a row's owner names. */
export interface Crew {
  agentFor(role: string, preferred?: BackEnd): Agent;
  backEndFor(role: string, preferred?: BackEnd): BackEnd;
  billingFor(role: string, preferred?: BackEnd): Billing;
  precheck(): Promise<Precheck[]>;
}

type Survey = Record<BackEnd, Readiness>;

export async function openCrew({ device, settings }: Setup): Promise<Crew> {
  const roles = readRoles(device.roles);
  const models = readModels(device.models);
  const roleBackEnds = [...roles.values()].map(({ backEnd }) => backEnd);
  const survey = await surveyBackEnds(device, [device.agent, ...roleBackEnds]);
  const main = device.agent ?? usable(survey, device)[0] ?? 'api';
  /** The owners whose absence has been told of. */
  const missed = new Set<BackEnd>();

  /** A row's owner says who writes; a role's setting says who does all else, so that another vendor may judge. */
  function choose(role: string, preferred?: BackEnd): RoleChoice {
    const set = roles.get(role);
    const owner = preferred && survey[preferred].state !== 'failed' ? preferred : undefined;
    const yieldsToOwner = role === 'generator' && owner && owner !== set?.backEnd;
    return set && !yieldsToOwner ? set : { backEnd: owner ?? main };
  }

  function agentFor(role: string, preferred?: BackEnd): Agent {
    const { backEnd, model } = choose(role, preferred);
    const { state, billing, message, cure } = survey[backEnd];
    const run: Agent['run'] = async (request) => {
      if (state === 'failed') {
        return {
          kind: 'fault',
          fault: { kind: 'fatal', backEnd, message: joinPhrases(cure ? [message, cure] : [message]) },
        };
      }
      if (request.signal.aborted) return { kind: 'cancelled' };
      if (billing === 'api' && request.allowanceUsd() <= 0) return { kind: 'out-of-budget' };
      if (preferred && survey[preferred].state === 'failed' && !missed.has(preferred)) {
        missed.add(preferred);
        request.emit({ type: 'notice', kind: 'stand-in', message: standIn(preferred, backEnd, survey) });
      }
      // One vendor's model names mean nothing to another.
      const ofTier = backEnd === main ? models[request.tier] : undefined;
      return DRIVERS[backEnd].run(request, { device, settings, billing, model: model ?? ofTier });
    };
    return masked({ run }, device);
  }

  function prechecks(): Precheck[] {
    const others = new Set(roleBackEnds.filter((backEnd) => backEnd !== main));
    const byTier = Object.values(models).map((model) => ({ backEnd: main, model }));
    const paid = [...byTier, ...roles.values()].filter(({ backEnd }) => survey[backEnd].billing === 'api');
    return [
      device.agent ? checkOf(main, survey) : pickedCheck(main, survey),
      ...[...others].map((backEnd) => checkOf(backEnd, survey)),
      ...priceChecks(paid, settings.prices),
    ];
  }

  return {
    agentFor,
    backEndFor: (role, preferred) => choose(role, preferred).backEnd,
    billingFor: (role, preferred) => survey[choose(role, preferred).backEnd].billing,
    precheck: () => Promise.resolve(prechecks()),
  };
}

/** The back ends that could work now. With nothing configured, Reins picks the first. */
export async function availableBackEnds(device: DeviceSettings): Promise<BackEnd[]> {
  return usable(await surveyBackEnds(device, []), device);
}

async function surveyBackEnds(device: DeviceSettings, chosen: readonly (BackEnd | undefined)[]): Promise<Survey> {
  const probes = Object.entries(DRIVERS).map(async ([name, driver]) => [
    name,
    await driver.probe(device, chosen.includes(name as BackEnd)),
  ]);
  return Object.fromEntries(await Promise.all(probes)) as Survey;
}

/** What was set up for Reins comes first, then a login that is already paid for, then a key that is merely there. */
function usable(survey: Survey, { baseUrl }: DeviceSettings): BackEnd[] {
  const order: BackEnd[] = baseUrl
    ? ['command', 'api', 'claude-code', 'codex']
    : ['command', 'claude-code', 'codex', 'api'];
  return order.filter((backEnd) => survey[backEnd].state !== 'failed');
}

function standIn(owner: BackEnd, backEnd: BackEnd, survey: Survey): Phrase {
  const { message, cure } = survey[owner];
  const swap = phrase(
    `The rows of ${owner} go to ${backEnd} instead.`,
    `负责人为 ${owner} 的任务改由 ${backEnd} 执行。`,
  );
  return joinPhrases([swap, message, ...(cure ? [cure] : [])]);
}

function checkOf(backEnd: BackEnd, survey: Survey): Precheck {
  const { billing, ...check } = survey[backEnd];
  return { ...check, name: 'back-end' };
}

function pickedCheck(backEnd: BackEnd, survey: Survey): Precheck {
  const check = checkOf(backEnd, survey);
  if (check.state !== 'failed') {
    const picked = phrase(`Picked ${backEnd}, since REINS_AGENT is unset.`, `未设置 REINS_AGENT，已选用 ${backEnd}。`);
    return { ...check, message: joinPhrases([check.message, picked]) };
  }
  const cure = phrase(
    'Log in to Claude Code or Codex, or set ANTHROPIC_API_KEY, or set REINS_AGENT_COMMAND.',
    '请登录 Claude Code 或 Codex，或设置 ANTHROPIC_API_KEY，或设置 REINS_AGENT_COMMAND。',
  );
  return { ...check, message: joinPhrases([phrase('No back end is ready.', '没有可用的后端。'), check.message]), cure };
}

function priceChecks(choices: readonly RoleChoice[], prices: Prices): Precheck[] {
  const unknown = new Set(choices.flatMap(({ model }) => (model && !knownPrice(model, prices) ? model : [])));
  const { input, output } = UNKNOWN_PRICE;
  return [...unknown].map((model) => ({
    name: 'price',
    state: 'warning',
    message: phrase(
      `${model} has no known price, and is counted at $${input} in and $${output} out per million tokens.`,
      `${model} 的价格未知，按每百万 token 输入 $${input}、输出 $${output} 计。`,
    ),
    cure: phrase('Set its price under "prices" in reins.md.', '请在 reins.md 的 "prices" 下设置它的价格。'),
  }));
}
