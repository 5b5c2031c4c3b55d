import { anyOf } from '../../common/patterns';
import type { Status } from '../task';

export type KnownStatus = Exclude<Status, 'unknown'>;

export const STATUS_WORDS: Record<KnownStatus, string> = {
  todo: `todo, not started, not yet started, unstarted, not done, not yet done, not yet, not complete, not completed,
    not implemented, not yet implemented, unimplemented, incomplete, unfinished, undone, pending, ready, ready to start,
    ready to go, ready for dev, ready for development, ready for work, ready for agent, ready for implementation, open, reopened,
    planned, backlog, new, queued, next, up next, next up, upcoming, scheduled, available, unclaimed, to start, to be done,
    selected for development, unblocked, unassigned, not yet begun, not begun, yet to start, to be started,
    not started yet, to be implemented, ready to pick up, ready for pickup, up for grabs, sprint backlog, product backlog,
    nys, opened, unscheduled, help wanted, 开放, 打开, havent started, need to do, needs doing, 未动, 没动, 未排期, 尚未排期, 排期中, 排程中, 可以开始, 等待开始, 等待处理, 等待开发, 等待执行,
    待重做, 待排期, 待分配, 待安排, 待实行, 未启用, 未着手,
    未动工, 待动工, 没开始, 还没开始, 没做, 还没做, 未进行, 还未开始,
    尚未开始, 尚未完成, 尚未实现, 尚未处理, 尚未开发, 尚未进行, 尚未着手, 尚未动工, 尚未开工, 尚未启动, 尚未执行, 尚未实作,
    接下来, 下一步, 待着手, 待解决, 未解决,
    待办, 待开始, 未开始, 待处理, 未处理, 未完成, 待完成, 待执行, 未执行, 待开发, 未开发, 待实现, 未实现,
    待实作, 待实施, 未实施, 待做, 未做, 待启动, 未启动, 待开工, 未开工, 待进行, 待修复, 未修复, 待修, 待领取, 待认领, 可开始, 可开工,
    可领取, 就绪, 已就绪, 计划中, 已计划, 规划中, 已规划, 已排期, 排队中, 新建, 待办事项`,
  running: `in progress, in prog, wip, doing, running, started, active, ongoing, underway, under way, working, working on, working on it, being worked on,
    work in progress, in development,
    in dev, developing, implementing, in work, in flight, in process, executing, claimed, current, partial, partially done,
    partially complete, partially completed, partially implemented, partly done, mostly done, mostly complete, almost done,
    half done, on track, at risk, partially, testing, in testing, in test, verifying, 部分, 测试中, 验证中, rework, changes requested, 制作中, 撰写中, 修改中, 已开工, 已动工, 正在处理,
    进行中, 开发中, 执行中, 处理中, 实现中, 实作中, 实施中, 修复中, 设计中, 联调中, 联调, 灰度, ing, 推进中, 调研中, 准备中, 重构中, 迁移中, 部署中, 编写中, 施工中, 正在进行, 正在做, 正在开发, 在做,
    进行, 已开始, 已启动, 已认领, 已领取, 部分完成, 部分实现, 基本完成, 完成一半, 返工`,
  review: `review, in review, needs review, need review, awaiting review, pending review, ready for review, under review, to review,
    for review, reviewing, code review, human review, needs human review, needs human, waiting for review, review pending,
    awaiting approval, pending approval, needs approval, waiting for approval, awaiting confirmation, needs confirmation,
    awaiting acceptance, pending acceptance, awaiting sign off, awaiting verification, pending verification, needs verification,
    to verify, unverified, not verified, awaiting merge, pending merge, ready to merge, pr open, in pr, pr, qa, in qa, ready for qa,
    awaiting qa, needs testing, ready for testing, ready for test, to test,
    待人工确认, 待确认, 待验收, 待审核, 待评审, 待审查, 待审批, 待审阅, 待审, 待复核, 待复查, 待批准, 待验证, 待测试, 待合并, 待合入, 待检查,
    需人工验收, 需人工审核, 人工确认中, 等待评审, 等待审批, 等待人工确认, 等待合并, awaiting user, awaiting human, awaiting owner,
    待我确认, 等我确认, 待我验收, 等我验收,
    待人工审核, 待人工验收, 待人工验证, 待用户确认, 待用户验收, 待review, 等待确认, 等待审核, 等待验收, 需确认, 需人工确认, 审核中,
    评审中, 审查中, 验收中, 已提测, 提测, 已提pr, 已提交pr, 需人工处理, 待人工处理, 需人工介入, 未验收, 未验证`,
  blocked: `blocked, stuck, stalled, waiting, waiting on, waiting for, impeded, needs info, needs input, needs decision, failed,
    awaiting input, awaiting feedback, awaiting decision,
    阻塞, 受阻, 阻塞中, 已阻塞, 被阻塞, 阻碍, 阻挡, 卡住, 卡关, 停滞, 已停滞, 等待, 等待中, 等待依赖, 失败, 未通过, 不通过`,
  done: `done, complete, completed, finished, merged, verified, closed, resolved, fixed, shipped, released, deployed, delivered,
    implemented, landed, accepted, passed, pass, passing, all done, fully implemented, already done,
    已完成, 完成, 已合并, 已合入, 通过, 已通过, 验收通过, 测试通过, 审核通过, 评审通过, 验证通过, 已验收, 已验证, 已实现, 已实作, 已实施,
    已修复, 已解决, 已处理, 已上线, 已发布, 已部署, 已交付, 已关闭, 已结束, 已落地, 已完结, 已完工, 已结案, 完毕, 做完了, 做完, 搞定,
    全部完成, 已经完成, 已做完, 处理完成, 开发完成`,
  cancelled: `cancelled, canceled, cancel, dropped, abandoned, wont do, wont fix, will not do, will not fix, not doing, not planned,
    not needed, no longer needed, rejected, declined, obsolete, superseded, duplicate, removed, withdrawn, descoped,
    out of scope, skipped, skip, discarded, scrapped, cut, invalid, deprecated, aborted, not applicable, na, deleted,
    ignored, false positive, cannot reproduce, cant reproduce, not reproducible, not a bug, by design, works as intended, 忽略, 已忽略, 无法复现, 不处理, 不改,
    已驳回, 已中止, 重复, 重复bug, 设计如此, 无法重现,
    已取消, 取消, 已废弃, 废弃, 作废, 已作废, 放弃, 已放弃, 不做, 不做了, 不实施, 不实现, 不再需要, 不需要, 无需, 不修复, 不予解决, 不予修复, 不予处理, 已拒绝, 已移除, 已删除, 已撤销,
    已终止, 终止, 跳过, 已跳过`,
  deferred: `deferred, defer, postponed, on hold, hold, paused, parked, shelved, suspended, later, someday, icebox, future, delayed,
    frozen, snoozed, deprioritized, deprioritised, maybe later, someday maybe, parking lot, back burner, carried over, 先放着, 先放一放, 放一放, 先不做, 暂时不做, 暂不考虑,
    暂缓, 已暂缓, 已搁置, 搁置, 延期, 已延期, 延后, 已延后, 推迟, 已推迟, 暂停, 已暂停, 暂停中, 挂起, 已挂起, 冻结, 暂不, 暂不做, 暂不处理,
    暂不实现, 以后再说, 后续再做, 远期`,
};

/** Words for "to do" that mean something else when more follows, as in "Ready for launch" or "Pending legal". */
export const OPEN_ENDED = 'ready, open, pending, new, next, available, scheduled';

/** Words that say more than a status does, and so are never copied to another row. */
export const PARTICULAR =
  /partial|most|almost|half|fail|skip|duplicate|supersed|合并|合入|shipped|deployed|released|published|launched|rolled|signed|生效|投产|发版|上[架版]|全量|merge|\d[日号]|通过|定稿|[逾超]期|延期完|重新|\blive|prod|test|按[时期]|如期|提前|部分|基本|失败|上线|发布|测试/;

/** Marks whose meaning is plain. A note's own legend may give others, such as ⏳, ⏸ and ❌, which differ by note. */
export const STATUS_MARKS: Record<KnownStatus, readonly string[]> = {
  todo: ['⬜', '[ ]', '[]', '☐', '□', '🔲', '◻', '⚪', '○', '📋', '🆕'],
  running: ['🔄', '[~]', '[/]', '🚧', '🔨', '🛠', '🏗', '🏃', '▶', '◐', '🔧'],
  review: ['👀', '[?]', '🔍', '🔎'],
  blocked: ['⛔', '[!]', '🛑', '🚫', '🔒'],
  done: ['✅', '[x]', '✔', '✓', '☑', '√', '☒', '🗹'],
  cancelled: ['🗑', '[-]'],
  deferred: ['💤', '[>]', '🧊'],
};

/** GitHub's names for the marks. */
export const SHORTCODES: Readonly<Record<string, string>> = {
  ':white_check_mark:': '✅',
  ':heavy_check_mark:': '✔',
  ':ballot_box_with_check:': '☑',
  ':white_large_square:': '⬜',
  ':black_square_button:': '🔲',
  ':construction:': '🚧',
  ':arrows_counterclockwise:': '🔄',
  ':eyes:': '👀',
  ':no_entry:': '⛔',
  ':no_entry_sign:': '🚫',
  ':hourglass:': '⌛',
  ':hourglass_flowing_sand:': '⏳',
  ':pause_button:': '⏸',
  ':x:': '❌',
};

/** Answers in a column that asks whether the task is done. */
export const YES = 'yes, y, x, true, 1, 是';
export const NO = 'no, n, false, 0, 否';

/** Words that may stand beside a status in a heading, as in "Completed tasks". */
export const HEADING_FILLERS = anyOf(
  /\b(?:tasks?|items?|work|issues?|stories|features?|list|my|your)\b|的?(?:任务|事项|工作|功能|项目|需求)|列表|清单|[池的]$/g,
  /\b(?:recently|currently|today|so far|(?:this|last) (?:week|month|sprint))\b|最近|近期|[当目]前|[本上][周月]|今[日天]/,
);

/** What is written where the ledger has no word of its own yet: English, Simplified and Traditional Chinese. */
export const NEW_STATUS_WORDS: Record<KnownStatus, readonly [string, string, string]> = {
  todo: ['Todo', '待办', '待辦'],
  running: ['In progress', '进行中', '進行中'],
  review: ['Needs review', '待人工确认', '待人工確認'],
  blocked: ['Blocked', '阻塞', '阻塞'],
  done: ['Done', '已完成', '已完成'],
  cancelled: ['Cancelled', '已取消', '已取消'],
  deferred: ['Deferred', '暂缓', '暫緩'],
};
