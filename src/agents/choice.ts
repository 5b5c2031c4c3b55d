// Reads the device settings that say who does what: REINS_MODELS and REINS_ROLES.
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { BACK_ENDS, TIERS, type BackEnd, type Tier } from '../settings/device';

export interface RoleChoice {
  readonly backEnd: BackEnd;
  readonly model?: string;
}

/** `mid=deepseek-flash,top=deepseek-v4-pro`. A name on its own stands for every tier that is not named. */
export function readModels(setting = ''): Partial<Record<Tier, string>> {
  const pairs = pairsIn(setting);
  const stray = pairs.find(([name, model]) => model !== undefined && !(model && TIERS.some((tier) => tier === name)));
  if (stray) throw misspelt('REINS_MODELS', stray, 'mid=MODEL', TIERS);
  const [forAll] = pairs.find(([, model]) => model === undefined) ?? [];
  return Object.fromEntries(TIERS.map((tier) => [tier, pairs.findLast(([name]) => name === tier)?.[1] ?? forAll]));
}

/** `evaluator=codex,planner=api:claude-opus-5-5`. A model's own name may hold a colon. */
export function readRoles(setting = ''): Map<string, RoleChoice> {
  return new Map(
    pairsIn(setting).map((pair) => {
      const [name, ...model] = pair[1]?.split(':') ?? [];
      const backEnd = BACK_ENDS.find((known) => known === name);
      if (!backEnd) throw misspelt('REINS_ROLES', pair, 'evaluator=codex[:MODEL]', BACK_ENDS);
      return [pair[0], { backEnd, model: model.join(':') || undefined }];
    }),
  );
}

type Pair = readonly [name: string, value?: string];

function pairsIn(setting: string): Pair[] {
  const entries = setting.split(/[,，\n]/).filter((entry) => entry.trim());
  return entries.map((entry) => {
    const [name = '', value] = entry.split('=').map((part) => part.trim());
    return [name, value];
  });
}

function misspelt(setting: string, [name, value]: Pair, form: string, choices: readonly string[]): InputError {
  const entry = value === undefined ? name : `${name}=${value}`;
  return new InputError(
    phrase(`"${entry}" in the device setting ${setting} is not valid.`, `设备设置 ${setting} 里的 "${entry}" 无效。`),
    phrase(
      `Write it like ${form}, with one of: ${choices.join(', ')}.`,
      `请写成 ${form} 的形式，可用：${choices.join('、')}。`,
    ),
  );
}
