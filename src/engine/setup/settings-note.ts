import { stringify } from 'yaml';
import { phrase, type Language, type Phrase } from '../../i18n/phrase';
import { projectSchema, type Gate } from '../../settings/project';

export interface FirstSettings {
  /** From the note's folder. */
  readonly ledger: string;
  readonly setup?: string;
  readonly gates: Readonly<Record<string, Gate>>;
}

const INTRODUCTION = phrase(
  'The properties at the top of this note are the settings of Reins for this project. After you change a command or raise a cap, Reins asks you to trust it again on each device. `reins doctor` checks the settings.',
  '这篇笔记顶部的属性就是 Reins 在本项目中的设置。修改命令或调高上限之后，Reins 会在每台设备上请你重新确认信任。可用 `reins doctor` 检查设置。',
);

const GATES = phrase(
  'Reins runs the gates itself, in order, on a clean checkout of the commit that would land. With no gate, every change waits for you. A gate is a shell command, or:',
  'Reins 会在即将落地的提交的干净检出上，按顺序亲自运行门禁。没有门禁时，每次改动都要等你确认。门禁可以是一条 shell 命令，也可以写成：',
);

const GATE_FIELDS: readonly (readonly [string, Phrase])[] = [
  ['run: npm test', phrase('the command', '命令')],
  ['cwd: web', phrase('where it runs', '运行目录')],
  ['paths: [web/**]', phrase('only for changes here', '只在这些路径有改动时运行')],
  ['serial: true', phrase('never two at once', '同一时间只运行一个')],
  ['junit: junit.xml', phrase('a drop in the number of tests is held', '测试数量减少时等待人工确认')],
  ['coverage: coverage/lcov.info', phrase('lcov or Cobertura', 'lcov 或 Cobertura 格式')],
];

/** A new `reins.md`: the settings that were found, and a body that explains them and the usual others. */
export function settingsNote({ ledger, setup, gates }: FirstSettings, language: Language): string {
  const short = Object.entries(gates).map(([name, gate]) => [name, Object.keys(gate).length > 1 ? gate : gate.run]);
  const frontMatter = stringify({ ledger, setup, gates: Object.fromEntries(short) as unknown }, { lineWidth: 0 });
  const say = (en: string, zh: string): string => phrase(en, zh)[language];
  return [
    `---\n${frontMatter}---`,
    say('# Reins settings', '# Reins 设置'),
    INTRODUCTION[language],
    meanings()
      .map(([setting, meaning]) => `- \`${setting}\`${say(': ', '：')}${meaning[language]}`)
      .join('\n'),
    say('## Gates', '## 门禁'),
    GATES[language],
    [
      '```yaml\ngates:\n  test:',
      ...GATE_FIELDS.map(([field, meaning]) => `    ${field} # ${meaning[language]}`),
      '```\n',
    ].join('\n'),
  ].join('\n\n');
}

function meanings(): (readonly [string, Phrase])[] {
  const { workflow, jobs, budget } = projectSchema.parse({ ledger: '-' });
  return [
    [
      'ledger',
      phrase(
        "the note that holds the task table, from this note's folder.",
        '任务表所在的笔记，路径相对于本笔记所在的文件夹。',
      ),
    ],
    [
      'setup',
      phrase(
        'installs dependencies. It alone has the network, and runs again when a manifest changes.',
        '安装依赖的命令。只有它能联网，依赖清单变化时会重新运行。',
      ),
    ],
    ['gates', phrase('the commands that a change must pass before it lands.', '改动落地之前必须通过的命令。')],
    [
      'branch: main',
      phrase(
        'where changes land. Unset, it is the branch that is checked out when a run starts.',
        '改动落到哪个分支。不设置时，就是派发时检出的分支。',
      ),
    ],
    [
      `workflow: ${workflow}`,
      phrase(
        'or `quick`, `standard`, `bugfix`, `feature`, or one of your own.',
        '也可以是 `quick`、`standard`、`bugfix`、`feature` 或你自己的工作流。',
      ),
    ],
    [`jobs: ${jobs}`, phrase('how many agents work at once.', '同时工作的 Agent 数量。')],
    [
      `budget: {task: ${budget.task}, day: ${budget.day}}`,
      phrase(
        'the caps in US dollars, for one task and for any 24 hours.',
        '花费上限（美元）：每个任务，以及任意 24 小时。',
      ),
    ],
    [
      'services: [localhost:5432]',
      phrase(
        'what tests may reach from the sandbox. By default, nothing.',
        '测试在沙箱里可以访问的服务。默认一个也没有。',
      ),
    ],
    ['copy: [.env.test]', phrase('ignored files that tests need.', '测试需要、但被 git 忽略的文件。')],
    [
      'knownFailures: [test_export]',
      phrase(
        'tests that may fail until a task fixes them. Needs `junit`.',
        '允许暂时失败、留给任务去修的测试。需要 `junit`。',
      ),
    ],
    [
      'coverageFloor: 80',
      phrase(
        'holds a change whose lines are tested less than this percentage. Needs `coverage`.',
        '改动行的测试覆盖率低于这个百分比时，等待人工确认。需要 `coverage`。',
      ),
    ],
  ];
}
