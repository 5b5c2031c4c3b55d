import { stringify } from 'yaml';
import { phrase, type Phrase } from '../../i18n/phrase';
import { budgetSchema, limitsSchema, type ProjectSettings } from '../../settings/project';

/** All in a vault that runs a command, opens the sandbox, raises a cap or relaxes a rule: a line for each. */
export function trustItems(
  settings: ProjectSettings,
  skillCommands: readonly { skill: string; command: string }[],
): Phrase[] {
  const { setup, gates, services, hosts, copy, prices, relax, knownFailures, scan } = settings;
  return [
    ...(setup ? [item('Set-up, with network access', '安装命令（可联网）', setup)] : []),
    ...Object.entries(gates).map(([name, { run, ...options }]) => {
      const how = Object.keys(options).length > 0 ? ` (${fields(options)})` : '';
      return item(`Gate ${name}${how}`, `门禁 ${name}${how}`, run);
    }),
    ...skillCommands.map(({ skill, command }) => item(`Skill ${skill} runs`, `技能 ${skill} 会运行`, command)),
    ...services.map((service) => item('Reachable service', '可访问的服务', service)),
    ...hosts.map((host) => item('Reachable host', '可访问的域名', host)),
    ...copy.map((file) => item('Copied into worktrees', '复制到工作树', file)),
    ...raised('budget', settings.budget, budgetSchema.parse({})),
    ...raised('limits', settings.limits, limitsSchema.parse({})),
    ...Object.entries(prices).map(([model, price]) => item(`Price of ${model}`, `${model} 的价格`, fields(price))),
    ...Object.entries(relax).map(([rule, paths]) =>
      item(`Rule ${rule} is off in`, `规则 ${rule} 不适用于`, paths.join(', ')),
    ),
    ...knownFailures.map((test) => item('Accepted as failing', '允许失败的测试', test)),
    ...(scan === 'dispatch' ? [item('Scanned rows start unasked', '扫描出的任务直接派发', 'scan: dispatch')] : []),
  ];
}

/** On one line, as the user would write them in `reins.md`. */
function fields(values: object): string {
  return stringify(values, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim().slice(1, -1);
}

function raised(group: string, values: Record<string, number>, defaults: Record<string, number>): Phrase[] {
  return Object.entries(values)
    .filter(([name, value]) => value > (defaults[name] ?? 0))
    .map(([name, value]) => item('Raised cap', '提高的上限', `${group}.${name} = ${value}`));
}

/** Control and direction characters are spelt out, so that a line cannot hide a part of itself. */
function item(en: string, zh: string, value: string): Phrase {
  const visible = (text: string): string =>
    text.replace(/[\p{Cc}\p{Cf}]/gu, (hidden) =>
      hidden === '\n' ? ' ⏎ ' : `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
    );
  return phrase(visible(`${en}: ${value.trim()}`), visible(`${zh}：${value.trim()}`));
}
