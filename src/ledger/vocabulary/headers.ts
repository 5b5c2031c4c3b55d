/* Words are parted by commas. In a ledger, case, spaces, punctuation and Traditional characters make no difference. */

import { anyOf } from '../../common/patterns';

/** Where two columns could mean the same, the one whose word comes first here is taken. */
export const HEADERS = {
  id: `task id, 任务ID, 任务编号, 任务号, 任务代号, 任务编码, 任务序号, task no, task number, task key, task code, id, 编号,
    ticket id, story id, issue key, issue id, item id, work item id, feature id, bug id, req id, 需求ID, 需求编号, 工单号, 功能编号, 问题关键字, 事务密钥, key, wbs,
    identifier, 标识, 代号, 编码, code, ref, 序号, 项次, 序, no, nr, num, number, sn, seq, index, slug`,
  title: `title, task title, task name, 任务名称, 任务名, 任务标题, 标题, task, tasks, 任务, 任务项, 工作项, 工作项目, work item, subtask,
    子任务, story, user story, 用户故事, 故事, subject, 主题, summary, task summary, 概要, todo, 待办事项, 待办项, 事项, action item, item,
    name, 名称, feature, 功能, 功能点, 功能名称, 功能项, 任务包, 工作包, work package, ticket, 工单, issue, bug, 缺陷, 需求, 需求名称,
    requirement, action, activity, work, 工作, step, 步骤, slice, 条目, 项目, 改进项, 优化项`,
  description: `description, task description, 任务描述, 任务内容, 任务说明, 任务详情, 工作内容, 描述, 内容, 功能描述, 功能说明, 需求描述, 需求说明,
    问题描述, 详细描述, 具体内容, 简述, 概述, 摘要, 详情, desc, details, detail, what, scope, 范围, goal, objective, 目标, spec, brief,
    delivers, outcome, deliverable, deliverables, 交付物, 产出物, 产出, 交付, problem, finding, symptom, 问题, 现象, 缺口, gap`,
  module: `module, 模块, 所属模块, 功能模块, 模块名称, 模组, area, component, 组件, 元件, subsystem, 子系统, package, service, domain, 领域`,
  status: `status, 状态, overall status, 整体状态, 总体状态, 总状态, task status, 任务状态, current status, 当前状态, 目前状态, 实际状态, 最新状态, state, 完成状态, 执行状态,
    开发状态, 实现状态, 完成情况, 进展情况, 状况, 现状, stat, sts, progress, 进度, 当前进度, 进展, 完成度, 整体进度, 总进度, overall`,
  /** A column of ticks, in which a blank cell means "not yet". */
  done: `done, is done, complete, completed, finished, 是否完成, 完成, 已完成, 完成否, check, 勾选, passes, implemented, fixed,
    是否已完成, 是否实现, 是否修复, 是否解决`,
  /** How a closed row ended, as issue trackers export it. */
  resolution: `resolution, 解决方案, 解决结果, 处理结果, 关闭原因`,
  owner: `owner, 负责人, assignee, assigned to, 责任人, 执行者, 执行人, 负责, 负责方, 责任方, 执行方, 负责者, 经办人, 处理人, 承办人,
    认领人, 认领者, 领取人, 承接人, 跟进人, 所有者, 拥有者, 指派给, 指派对象, 指派, 分配给, 担当, assigned, assignees, owners, owned by, claimed by, responsible, executor, who, agent,
    worker, developer, dev, 开发者, 开发人员, dri, pic, picked up by, done by, 谁来做, 谁做, lead, role, 角色, 负责角色, team, 团队`,
  dependsOn: `depends on, 依赖, dependencies, dependency, depends, deps, dep, 依赖任务, 依赖关系, 依赖项, 依赖于, 前置任务, 前置依赖,
    前置, 前置条件, 前序任务, 前序, 前提, 前提条件, 先决条件, 相依, 相依性, 相依任务, 上游, 阻塞于, 受阻于, 被阻塞, blocked by, blocked on,
    prerequisites, prerequisite, prereqs, prereq, predecessors, predecessor, depend on, dependent on, needs, requires,
    after, waits for, waits on, wait for, waiting on, waiting for, comes after, starts after, gated by, upstream, 前置作业,
    前置工作, 前置项, 紧前任务, 紧前工作, 需先完成, 须先完成, 必须先完成, 先决任务, 先行任务,
    inward issue link blocks`,
  blocks: `blocks, blocking, unblocks, unlocks, enables, required by, needed by, dependents, dependants, successors, 后置任务,
    后续任务, 被依赖, 阻塞任务, 下游, 解锁, outward issue link blocks`,
  priority: `priority, 优先级, 优先度, 优先顺序, 优先序, 优先, prio, pri, p, importance, 重要性, 紧急程度, urgency`,
  acceptance: `acceptance, acceptance criteria, 验收标准, 验收, 验收条件, 验收要点, 完成标准, 完成条件, 完成定义, 交付判据, 交付标准, dod,
    definition of done, done when, done criteria, exit criteria, success criteria, criteria, ac, verification, verify,
    validation, 验证方式, 验证方法, 验证`,
  updated: `updated, last updated, 最后更新, 更新时间, 最近更新, 更新日期, 最后更新时间, 最后修改, 修改时间, 更新于, 更新, updated at,
    updated on, last update, last modified, modified, last changed, date, 日期`,
  notes: `notes, note, 备注, 说明, 附注, 注释, 补充说明, comments, comment, remarks, remark, context`,
  workflow: `workflow, 工作流, 工作流程`,
  tier: `model tier, 模型档位, 档位, tier, model, 模型`,
};

export type Column = keyof typeof HEADERS;

/** What a header that is not listed may end with, such as `Review status` or `主要负责人`. */
export const HEADER_ENDINGS: Partial<Record<Column, string>> = {
  status: 'status, 状态, 进度',
  dependsOn: 'dependencies, dependency, deps, depends on, prerequisites, 依赖, 前置任务',
  owner: 'owner, assignee, agent, 负责人, 责任人, 执行人, 执行者',
  acceptance: 'acceptance criteria, 验收标准',
  title: 'task, tasks, card name, 任务, 事项, 事项名称, 的事',
  description: 'description, scope, outcome, 描述, 内容, 范围, 目标',
  id: 'id, 编号',
};

/** How other headers are formed. Each is matched with a header's key, and the first that fits counts. */
export const HEADER_SHAPES: readonly (readonly [Column, RegExp])[] = [
  ['blocks', /^(?:is)?(?:prerequisite|dependency)(?:for|of)$|^followedby$|^(?:must)?precedes?$|^后置|^紧后/],
  ['dependsOn', /^(?:is|must|only)?(?:depend(?:s|ent|ing)?|gated|blocked|rel(?:y|ies)|builds?)(?:on|upon|by)$/],
  [
    'dependsOn',
    /^(?:must|do|starts?|runs?)(?:follow|after|first|comeafter|waitfor)$|^precededby$|^pre(?:tasks?|conditions?)$/,
  ],
  [
    'dependsOn',
    /^(?:前置|前序|紧前|先决)(?!说明|状态).{1,3}$|^.{1,2}前置$|^(?:需要?|必?须|要|得)先.{1,2}$|^被.{0,2}阻塞于?$/,
  ],
  ['dependsOn', /^(?:prior|previous|preceding|earlier|required)(?:task|step|item|ticket|work)s?$/],
  ['status', /^(?:完成|办理|处理|进展|进度|落实|推进|整改|开发|执行|实施|目前|当前)(?:情况|状况|进展)$/],
  ['done', /^(?:是否)?已?(?:完成|做[完好]|搞定|解决|办结)了?[吗没么否]$|^是否已?(?:做完|搞定|办结|关闭)$/],
  [
    'owner',
    /^(?:开发|实施|实现|牵头|主责|主办|承接|维护|修复|受理|接单|跟进|办理)(?:人员?|者|方|同学)$|^谁(?:来|负责|在?做|干)/,
  ],
  ['owner', /^(?:handled|taken|implemented|built|worked|led)by$|^who(?:s|does|is)|^(?:assign|person|people|members?)$/],
  ['owner', /^(?:assignee|owner)s?(?:user|full|display)?(?:names?|login|email)$/],
  ['owner', /^(?:负责|责任|承办|执行)(?:窗口|部门|单位|团队|小组|同学|人员?(?:姓名)?)$/],
  ['owner', /^(?:implement[eo]r|engineer|maintainer|doer|resourcenames)s?$/],
];

/** The header of a column that names other rows, but in no order. */
export const UNORDERED_HEADERS = anyOf(
  /parent|epic|child|\bsub|part|group|category|section|phase|relat|link|\bsee|\bref|source|origin|\bold|\b[pm]rs?\b/,
  /split|moved|dup|clone|parallel|with|conflict|replac|supersed|cover|fix|pull request|github/,
  /[父子]|分[组类]|类别|上级|所属|归属|[关相]联|相关|参[考见照]|来源|对应|[原旧]|重复|并行|冲突|[替取]代|覆盖/,
);

/** What shows that bare numbers under an unknown header are rows, and not estimates. */
export const ORDER_HEADERS = /wait|until|after|before|first|[等卡](?![级片])|先|之[前后]/;

/** What an export puts above a sheet's own header: "Unnamed: 2", "Column 2", "B". */
export const PLACEHOLDER_HEADER = /^(?:(?:unnamed|column|col|field|empty|列|字段)\d*|[a-z]|\d*)$/;

/** What may follow the header of a dependency column, as in "Prerequisite task IDs". It is matched with a word's key. */
export const DEPENDENCY_HEADER_FILLERS =
  /(?:的?(?:tasks?|items?|tickets?|steps?|issues?|story|stories|任务|项目|事项|步骤))?(?:ids?|编号|序号)?$/;

/** Headers that say outright that the rows are tasks. */
export const TASK_WORDS = 'task, 任务, todo, 待办, work item, 工作项, story';

/** Headers that only number the rows. */
export const SERIAL_HEADERS = '序号, 项次, 序, no, nr, num, number, sn, seq, index';

/** Headers that mark a table as a legend, a risk register, a summary or the like. */
export const FOREIGN_HEADERS = `meaning, definition, symbol, emoji, icon, 含义, 意义, 定义, 符号, 图标, likelihood, probability,
  mitigation, mitigations, 概率, 可能性, 缓解措施, 应对措施, 应对, 对策, count, total, task count, 任务数, 任务数量, 数量, 总数,
  总任务数, 占比, percentage, risk id, risk no, 风险ID, 风险编号, decision id, 决策编号`;

/** Headers that risks often have, and tasks seldom. */
export const DOUBTFUL_HEADERS = 'impact, 影响, 影响程度, contingency, trigger, answer, 答复, release date, 发布日期';

/** What the rows of such a table are about. */
export const FOREIGN_SUBJECTS = `risk, risks, risk description, 风险, 风险项, 风险描述, 风险点, version, release, 版本, 版本号, decision, 决策,
  决定, question, 待确认问题, assumption, 假设, metric, 指标, kpi, blocker, 阻塞项, change, changes, 变更, 变更内容,
  document, 文档, test case, 用例, 测试用例, criterion, gate, adr`;

/** What the rows of a table are about where each stands for many tasks. */
export const GROUP_SUBJECTS = 'phase, stage, milestone, sprint, epic, wave, iteration, week, 阶段, 里程碑, 迭代, 批次';

/** Headings that such a table stands under. One that names a feature, such as "Audit log", must not be among them. */
export const FOREIGN_HEADINGS = `legend, status legend, status key, risks, known risks, open risks, risk register, risk log,
  risks and mitigations, risks and blockers, risks and issues, changelog, change history, history, revision history, log,
  update log, activity log, progress log, work log, session log, releases, release history, release plan, decisions,
  decision log, questions, open questions, milestones, summary, progress summary, lessons learned, pitfalls, gotchas,
  图例, 状态说明, 状态定义, 状态图例, 风险, 已知风险, 风险登记, 风险清单, 风险跟踪, 风险与应对, 风险与阻塞, 风险与问题, 变更日志, 变更记录,
  更新日志, 更新记录, 修订记录, 工作日志, 进度日志, 执行记录, 发布记录, 发布计划, 版本历史, 版本记录, 版本计划, 决策记录, 待确认问题,
  待决问题, 开放问题, 里程碑, 汇总, 进度汇总, 踩坑, 踩坑记录, 踩坑日志, 经验教训`;

/** Headings above a table that only shows what a row should look like. */
export const EXAMPLE_HEADINGS =
  'example, examples, template, row template, task template, format, 示例, 格式, 任务模板';

/** The name of a row that sums up the others. */
export const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|overall)(?: (?:effort|tasks|hours|points))?(?![ -]?[a-z])|^.{0,4}(?:合计|总计|小计|共计)(?![\u3400-\u9FFF])|^汇总$/;

/** Headers for new columns, in English, Simplified and Traditional Chinese. */
export const NEW_HEADERS = {
  status: ['Status', '状态', '狀態'],
  owner: ['Owner', '负责人', '負責人'],
  description: ['Description', '描述', '描述'],
  dependsOn: ['Depends on', '依赖', '依賴'],
  acceptance: ['Acceptance', '验收标准', '驗收標準'],
  module: ['Module', '模块', '模組'],
  priority: ['Priority', '优先级', '優先級'],
  workflow: ['Workflow', '工作流', '工作流'],
  tier: ['Tier', '模型档位', '模型檔位'],
  notes: ['Notes', '备注', '備註'],
  updated: ['Updated', '最后更新', '最後更新'],
} as const satisfies Partial<Record<Column, readonly [string, string, string]>>;

export type NewColumn = keyof typeof NEW_HEADERS;
