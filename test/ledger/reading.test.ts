import { readLedger } from '../../src/ledger/read';
import { table } from './support';

const tasksOf = (text, options?) => readLedger(text, options).tasks;
const summary = (text) =>
  tasksOf(text)
    .map(({ id, status }) => `${id}:${status}`)
    .join(' ');
const problemsOf = (text) => readLedger(text).problems.map(({ line, message }) => `${line}: ${message.en}`);
const BASIC = table('ID | Task | Status', 'T1 | Sign in | Done', 'T2 | Sign out | Todo');

describe('statuses', () => {
  const cells = {
    todo: [
      '❌ 未整改',
      'Not migrated',
      'Up for grabs',
      '排程中',
      'TO_DO',
      '待辦',
      '尚未開始',
      'Not started yet',
      'Planned for spring',
      '未开始 等 T2 完成',
      '- [ ]',
      '0%',
      'Done → Reopened',
      '待办 / Todo',
      '<input type="checkbox">',
    ],
    running: [
      '调试中',
      '做了一半',
      '约 70%',
      'Investigating',
      'Being fixed',
      '進行中',
      '80% done',
      '完成（80%）',
      '3/5 done',
      'Done (partial)',
      '部分完成',
      '45%',
      '[/]',
      '#status/in-progress',
      ':construction:',
      '🟡 Backend in progress',
      '✅ Partially',
    ],
    review: [
      '已修复，待复测',
      '做完了，等你看',
      '待产品验收',
      '人工审核中',
      'Ready for UAT',
      'Waiting on my review',
      '待驗收',
      '已完成，待验收',
      '已完成待验收',
      'Implemented (awaiting review)',
      'Ready for review',
      'Pending security review',
      '✅ 未验证',
    ],
    blocked: ['Blocked on vendor', 'Waiting for keys', '阻塞（等接口）', '未通过'],
    done: [
      '已按时完成',
      '修好了',
      'Migrated',
      'Patched in v2.3.1',
      '已合併',
      '**done** → [log](log.md)',
      'Todo → Done',
      '2025-03-01 完成',
      'Done 2025-03-01',
      '✅ a84b949',
      ':white_check_mark:',
      '100%',
      'Done (95% coverage)',
      '![Done](badge.svg)',
      '<span style="color:green">Done</span>',
      '已完成 未部署',
      'ＤＯＮＥ',
    ],
    cancelled: ["Won't fix", 'N/A', 'Cannot reproduce', '已廢棄', 'Closed (duplicate)', 'Superseded → T9', '[-]'],
    deferred: ['已擱置', '下期再做', 'Moved to Sprint 4', 'On-Hold', '⏸️ Paused'],
    unknown: [
      'dnoe',
      '',
      'Done?',
      'Ready for launch',
      'Pending legal',
      'Backend done',
      'Done except the docs',
      'Not blocked',
      '⏳',
      '❌',
      '✅ not really',
      '⬜ ask Kim',
      'Draft',
      'Added to the backlog',
      'Converted to an epic',
      '已改期',
    ],
  };
  test.each(Object.entries(cells).flatMap(([status, texts]) => texts.map((text) => [text, status])))(
    '"%s" is %s',
    (text, status) => {
      expect(tasksOf(`${BASIC}| T3 | Export | ${text} |\n`)[2].status).toBe(status);
    },
  );

  test.each([
    'Legend: ⏳ not started · ❌ cancelled',
    'Not started ⏳ | Cancelled ❌',
    '`⏳` 未开始 ｜ `❌` 已取消',
    table('Symbol | Meaning', '⏳ | Not started', '❌ | Dropped'),
  ])('a legend says what a mark means: %s', (legend) => {
    expect(summary(`${legend}\n\n${table('ID | Task | Status', 'T1 | a | ⏳', 'T2 | b | ❌')}`)).toBe(
      'T1:todo T2:cancelled',
    );
  });

  test('a heading or a group’s row gives the status where the table has none', () => {
    const note = [
      `# TODO\n\n## 🚧 In progress (1)\n\n${table('ID | Task', 'T1 | a')}`,
      `## Completed tasks\n\n### March\n\n${table('ID | Task', 'T2 | b', '**Backlog** | ', 'T3 | c')}`,
      `**待办事项**\n\n${table('ID | Task', 'T4 | d', 'T5 | ✅ e')}`,
    ];
    expect(summary(note.join('\n'))).toBe('T1:running T2:done T3:todo T4:todo T5:done');
  });

  test('a row inside one pair of tildes is cancelled', () => {
    expect(summary(`${BASIC}| ~~T3 | Export | Todo~~ |\n`)).toBe('T1:done T2:todo T3:cancelled');
  });

  test('in a column of ticks, a blank means to do', () => {
    expect(summary(table('Done? | ID | Task', 'x | T1 | a', ' | T2 | b', 'No | T3 | c'))).toBe(
      'T1:done T2:todo T3:todo',
    );
  });
});

describe('columns', () => {
  test.each([
    '任務編號 | 任務名稱 | 狀態 | 負責人 | 前置任務',
    '编号 ID | 任务 (Task) | 状态 / Status | 负责人<br>Owner | Depends on 依赖',
    '**🆔 Task #** | 📝 Summary | Dev status | Assignee(s) | Hard dependencies',
    'Order | Name | Where it stands | Who | Prereqs',
  ])('%s', (header) => {
    const [, task] = tasksOf(table(header, 'T1 | Sign in | Done | me | -', 'T2 | Sign out | Todo | Agent | T1'));
    expect(task).toMatchObject({ id: 'T2', title: 'Sign out', status: 'todo', forAgent: true, dependsOn: ['T1'] });
  });

  test.each([
    ['Step | Work | Progress', 'A | Pin it | Done', 'B | Vendor it | Todo', 'A:done B:todo'],
    ['Finding | Title | Status', 'SEC-1 | Cookies | Done', 'SEC-2 | Limits | Todo', 'SEC-1:done SEC-2:todo'],
    ['Issue key | Summary | Status', 'P-1 | Cards | Done', 'P-2 | Retry | To Do', 'P-1:done P-2:todo'],
    ['ID | Story | Passes', 'S1 | Badge | true', 'S2 | Filter | false', 'S1:done S2:todo'],
    ['编号 | 功能 | 开发情况', 'F1 | 建档 | 开发完毕', 'F2 | 排班 | 前后端联调', 'F1:done F2:running'],
    [
      'ID | 功能 | 后端状态 | 整体状态',
      'F1 | 登录 | 已完成 | 已完成',
      'F2 | 报表 | 已完成 | 进行中',
      'F1:done F2:running',
    ],
    ['天 | 目标 | 打卡', 'D1 | 搭环境 | ✅', 'D2 | 发帖 | ⬜', 'D1:done D2:todo'],
  ])('the cells show what "%s" holds', (header, first, second, expected) => {
    expect(summary(table(header, first, second))).toBe(expected);
  });

  test('a log of pitfalls beside the tasks holds none', () => {
    expect(summary(`${BASIC}\n## 踩坑记录\n\n${table('编号 | 问题 | 状态', 'K1 | 时区 | 未解决')}`)).toBe(
      'T1:done T2:todo',
    );
  });

  test('ticks, crosses and percentages under an unknown header are no statuses', () => {
    const note = table('ID | Name | Safari | Coverage', 'F1 | Drag | ✅ | 100%', 'F2 | Paste | ❌ | 0%');
    expect(() => readLedger(note)).toThrow('no task table');
  });

  test('ids are preferred to a column that only numbers the rows', () => {
    expect(summary(table('# | Task | Description | Status', '1 | AU-7 | Sign in | Done'))).toBe('AU-7:done');
  });

  test('owners are known by their cells where the header is unknown', () => {
    const tasks = tasksOf(table('ID | Task | Type | Status', 'T1 | a | agent | Todo', 'T2 | b | human | Todo'));
    expect(tasks.map(({ forAgent }) => forAgent)).toEqual([true, false]);
  });

  test('a title that starts with a product’s name has no id', () => {
    expect(summary(table('Task | Status', 'S3 upload | Done', 'OAuth2 login | Todo'))).toBe(
      'S3 upload:done OAuth2 login:todo',
    );
  });

  test('reins.md can add words, and a misspelt meaning is named', () => {
    const vocabulary = {
      headers: { title: ['Aufgabe'], status: ['Stand'], owner: ['Wer'] },
      statuses: { todo: ['offen'] },
      owners: { agent: ['Robo'] },
    };
    const note = table('Nr | Wer | Aufgabe | Stand', '1 | Robo | Anmelden | offen');
    expect(tasksOf(note, { vocabulary })).toMatchObject([
      { id: '1', title: 'Anmelden', status: 'todo', forAgent: true },
    ]);
    expect(() => tasksOf(note, { vocabulary: { statuses: { finished: ['fertig'] } } })).toThrow('no "finished"');
  });
});

describe('owners', () => {
  const ownedBy = (owner) => tasksOf(table('ID | Task | Status | Owner', `T1 | a | Todo | ${owner}`))[0];

  test.each(['Agent', 'AI', 'worker-1', 'Agent B', 'backend-agent', '🤖', '智能體'])('%s is any agent', (owner) => {
    expect([ownedBy(owner).forAgent, ownedBy(owner).backEnd]).toEqual([true, undefined]);
  });
  test.each([
    ['@claude', 'claude-code'],
    ['Claude Code (Opus)', 'claude-code'],
    ['Claude 实现，Codex 复查', 'claude-code'],
    ['Codex', 'codex'],
  ])('%s goes to %s', (owner, backEnd) => expect(ownedBy(owner)).toMatchObject({ forAgent: true, backEnd }));
  test.each([
    '',
    '—',
    '我',
    'Backend',
    '待认领',
    'Agent + me',
    'Claude 实现，我复查',
    'Claude Dupont',
    'Li Ai',
    'Agent?',
    'AI team',
  ])('"%s" is not dispatched', (owner) => expect(ownedBy(owner).forAgent).toBe(false));
});

describe('dependencies', () => {
  const dependenciesOf = (ids, cell) => {
    const rows = ids
      .split(',')
      .map((id, index, all) => `${id} | Job ${'ABCDEFG'[index]} | Todo | ${index === all.length - 1 ? cell : ''}`);
    return tasksOf(table('ID | Task | Status | Depends on', ...rows))
      .at(-1)
      .dependsOn.join(',');
  };

  test.each([
    ['T001,T002,T003', 't1 T-2', 'T001,T002'],
    ['T1,T2,T4,T5', 'T1 to T4', 'T1,T2,T4'],
    ['T1,T2a,T2b,T3,T4', 'T1至T3', 'T1,T2a,T2b,T3'],
    ['T1,T2,T3', 'T1～T999999999', 'T1,T2,T999999999'],
    ['T1,T2,T3', 'T1-T999999999', 'T1,T2,T999999999'],
    ['1,2,3,4', '1-3', '1,2,3'],
    ['1,2,3,4', 'Task 1 ✅, Task 2 ✅', '1,2'],
    ['1,2,3,4', 'Phase 1', 'Phase 1'],
    ['1,2,3,4', '2 weeks of data', '2 weeks of data'],
    ['1,2,3,4', 'PR #3', 'PR #3'],
    ['1.1,1.2,2.1,2.2', '1.1–2.1', '1.1,1.2,2.1'],
    ['T1.1,T1.2,T2.1', 'T1.1, 1.2', 'T1.1,T1.2'],
    ['P1-S1,P1-S2,P1-S3,P1-S4', 'S1–S3', 'P1-S1,P1-S2,P1-S3'],
    ['T-18-01,T-18-02,T-18-03,T-18-04', 'T-18-01～03', 'T-18-01,T-18-02,T-18-03'],
    ['阶段 1,阶段 2,阶段 3', '阶段 1,2', '阶段 1,阶段 2'],
    ['前端-01,前端-02,后端-01', '前端-01、前端-02', '前端-01,前端-02'],
    ['前端-01,前端-02,前端-03,后端-01', '前端-01～前端-03 完成', '前端-01,前端-02,前端-03'],
    ['T1,T2,T3', 'None (can run beside T2)', ''],
    ['T1,T2,T3', '无，可与 T2 并行', ''],
    ['T1,T2,T3', 'T1 (not T2, which is optional)', 'T1'],
    ['T1,T2,T3', '[[tasks/T1]], [[T2-sign-out]]', 'T1,T2'],
    ['T1,T2,T3', 'Job A and Job B', 'T1,T2'],
    ['T1,T2,T3', 'Sign-in (T1)', 'T1'],
    ['T1,T2,T3', 'T1 + legal approval', 'T1,legal approval'],
    ['T1,T2,T3', 'legal and finance approval', 'legal and finance approval'],
    ['T1,T2,T3', 'Ｔ１，Ｔ２[^1]', 'T1,T2'],
    ['T1,T2,T3', 'T1 — for the schema, and the docs', 'T1'],
    ['1,2,3,4', '1~3 全部完成', '1,2,3'],
    ['A,B,C,D', 'A-C', 'A,B,C'],
    ['db,api,ui', 'db api', 'db,api'],
    ['T1,T2,T3', 'TBD', 'TBD'],
  ])('among %s, "%s" is %s', (ids, cell, expected) => expect(dependenciesOf(ids, cell)).toBe(expected));

  test.each([
    ['Export (depends on T1, T2)', ['T1', 'T2']],
    ['导出（依赖 T1）', ['T1']],
    ['Export, after T2', ['T2']],
    ['Export [blocked by T9]', ['T9']],
    ['Retry after 2 seconds', []],
    ['升级依赖', []],
  ])('the title "%s" depends on %j', (title, expected) => {
    expect(tasksOf(`${BASIC}| T3 | ${title} | Todo |\n`)[2].dependsOn).toEqual(expected);
  });

  test('a no-break space is a space', () => {
    const note = table('Task | Status | Needs', 'Sign in | Done | ', 'Sign out | Todo | Sign in');
    expect(tasksOf(note.replaceAll(' ', '\u00A0'))).toEqual(tasksOf(note));
  });

  test('a title may hold commas', () => {
    const note = table(
      'Task | Status | Needs',
      'Cut, copy and paste | Done | ',
      'Undo | Done | ',
      'Help | Todo | Undo, Cut, copy and paste',
    );
    expect(tasksOf(note)[2].dependsOn).toEqual(['Undo', 'Cut, copy and paste']);
  });
});

describe('finding the tables', () => {
  const indented = (margin) => BASIC.replace(/^(?=.)/gm, margin);
  const EXAMPLE = table('ID | Task | Status', 'T9 | Example | Todo');

  test.each([
    ['in a list', `- Sprint\n\n${indented('  ')}`],
    ['deep in a list', `1. Plan\n   - Sprint\n\n${indented('     ')}`],
    ['after long text in a list item', `- Plan\n  - Sprint\n\n${'    Text.\n\n'.repeat(4)}${indented('    ')}`],
    [
      'beside a fence in a list',
      `1. Like so:\n\n   a\n   b\n   c\n   ~~~\n${EXAMPLE.replace(/^(?=.)/gm, '   ')}   ~~~\n\n${BASIC}`,
    ],
    ['in a folded section', `<details>\n<summary>Tasks</summary>\n${BASIC}</details>\n`],
    ['right after a paragraph', `Tasks:\n${BASIC}`],
    ['with no line of dashes', BASIC.replace(/\|---.*\n/, '')],
    ['with full-width pipes', BASIC.replaceAll('|', '｜')],
    ['with old Mac line ends', BASIC.replaceAll('\n', '\r')],
    ['with a blank line between rows', BASIC.replace('| T2', '\n| T2')],
    ['with a row commented out', BASIC.replace('| T2', '<!-- | T9 | Old | Todo | -->\n| T2')],
    ['with a rule of dashes between rows', BASIC.replace('| T2', '| --- | --- | --- |\n| T2')],
    ['under the blank header of a spreadsheet', table(' | | ', 'ID | Task | Status', 'T1 | a | Done', 'T2 | b | Todo')],
    [
      'right after another',
      `${table('ID | Task | Status', 'T1 | a | Done')}${table('ID | Status | Task', 'T2 | Todo | b')}`,
    ],
    ['beside a template with a remark', `## Template (copy this)\n\n${EXAMPLE}\n## Tasks\n\n${BASIC}`],
    ['with percentages', table('ID | Task | % Complete', 'T1 | a | 100%', 'T2 | b | 0%')],
    [
      'under nested status headings',
      `## Done\n### Web\n${table('ID | Task', 'T1 | a')}## Todo\n### Web\n${table('ID | Task', 'T2 | b')}`,
    ],
    ['with its header repeated', BASIC.replace('| T2', '| ID | Task | Status |\n| T2')],
    [
      'with a placeholder and a total',
      `${BASIC}| — | No more tasks | — |\n| - | - | - |\n| **项目总计** | 2 | 50% |\n`,
    ],
    ['beside an HTML comment', `<!--\n\n${EXAMPLE}\n-->\n\n${BASIC}`],
    ['beside an Obsidian comment', `%%\n${EXAMPLE}%%\n\n${BASIC}`],
    ['beside indented code', `Like so:\n\n${EXAMPLE.replace(/^(?=.)/gm, '    ')}\n${BASIC}`],
    ['beside nested fences', `\`\`\`\`md\n\`\`\`\n${EXAMPLE}\`\`\`\n${EXAMPLE}\`\`\`\`\n\n${BASIC}`],
    ['beside a table of phases', `${table('Phase | Description | Status', 'Phase 1 | Start | Done')}\n${BASIC}`],
    ['beside a table of counts', `${table('Area | Tasks | Done | Status', 'Web | 2 | 1 | Doing')}\n${BASIC}`],
    ['beside risks', `${BASIC}\n## Risks\n\n${table('ID | Description | Status', 'R1 | Rain | Open')}`],
    [
      'beside risks under no heading',
      `${BASIC}\n${table('风险ID | 描述 | 状态', 'R1 | 下雨 | 进行中')}\n${table('ID | Description | Impact | Status', 'R2 | Rain | High | Open')}`,
    ],
    ['beside an overview by status', `${table('Status | Tasks', 'Done | T1', 'Todo | T2')}\n${BASIC}`],
    ['beside a template', `## Template\n\n${EXAMPLE}\n## Tasks\n\n${BASIC}`],
    [
      'with a feature called "History"',
      `${table('ID | Task | Status', 'T1 | a | Done')}\n## History\n\n${table('ID | Task | Status', 'T2 | b | Todo')}`,
    ],
    ['with a group’s row that has a status', BASIC.replace('| T2', '| **Phase 2** | Polish | Doing |\n| T2')],
    [
      'with a module called 日志模块',
      `${table('编号 | 内容 | 状态', 'T1 | a | 完成')}\n## 日志模块\n\n${table('编号 | 内容 | 状态', 'T2 | b | 待办')}`,
    ],
    ['beside decisions', `${BASIC}\n${table('ID | Decision | Status', 'D1 | Use SQL | Accepted')}`],
    ['beside a log', `${BASIC}\n${table('When | Task | Status', '2025-01-02 | T1 | Doing')}`],
    ['beside evidence', `${BASIC}\n${table('Task | Status | Evidence', 'T1 | Done | ')}`],
  ])('a ledger %s', (_name, note) => expect(summary(note)).toBe('T1:done T2:todo'));

  test.each(['', '# Notes\n', table('Name | Price', 'Tea | 3'), table('Status | Description', 'Todo | Not begun')])(
    'a note with no task table says which columns were looked for: %j',
    (note) => expect(() => readLedger(note)).toThrow(/no task table.*Status.*ID/),
  );
});

describe('problems', () => {
  test('a link’s alias may have a bare pipe, which gets a warning (4)', () => {
    const note = table('ID | Task | Status', 'T1 | [[auth\\|Sign in]] | Todo', 'T2 | [[auth|Sign out]] | Todo');
    expect(tasksOf(note)).toMatchObject([
      { title: 'Sign in', links: ['auth'], status: 'todo' },
      { title: 'Sign out', links: ['auth'], status: 'todo' },
    ]);
    expect(problemsOf(note)).toEqual([expect.stringMatching(/^4: T2 has a bare pipe/)]);
  });

  test('rows in a merge conflict are reported', () => {
    const note = `${BASIC}<<<<<<< HEAD\n| T3 | Ours | Todo |\n=======\n| T4 | Theirs | Todo |\n>>>>>>> other\n| T5 | Later | Todo |\n`;
    expect(summary(note)).toBe('T1:done T2:todo T3:todo T4:todo T5:todo');
    expect(problemsOf(note)).toEqual([
      expect.stringMatching(/^6: T3 .* conflict/),
      expect.stringMatching(/^8: T4 .* conflict/),
    ]);
  });

  test('a plan with no statuses is listed, with one message on how to add them', () => {
    const note = table('ID | Task | Depends on', 'T1 | a | ', 'T2 | b | T1');
    expect(summary(note)).toBe('T1:unknown T2:unknown');
    expect(problemsOf(note)).toEqual([expect.stringContaining('reins columns status')]);
  });

  test('a note past a limit is refused', () => {
    expect(() => readLedger(BASIC + '\n'.repeat(250_000))).toThrow('250,000 lines');
    const rows = Array.from({ length: 2000 }, (_, index) => `T${index} | a | Todo | T0~T1999`);
    expect(() => readLedger(table('ID | Task | Status | Deps', ...rows))).toThrow('1,000,000 dependencies');
  });
});

test('a board’s rows are all listed, even under a heading that names no status', () => {
  const headings = ['Currently working on', '本週已完成', 'Waiting for my review', 'Odds and ends', 'Example'];
  const note = headings.map((heading, at) => `## ${heading}\n${table('Key | Summary', `A${at} | Search`)}`).join('\n');
  expect(readLedger(note).tasks.map(({ status }) => status)).toEqual(['running', 'done', 'review', 'unknown']);
});

test.each([
  ['Yet to start', 'todo'],
  ['To be started', 'todo'],
  ['等待開始', 'todo'],
  ['已經完成', 'done'],
  ['等我確認', 'review'],
])('"%s" is %s', (cell, status) =>
  expect(readLedger(table('ID | Status', `T1 | ${cell}`)).tasks[0].status).toBe(status),
);
