/* The words of the other columns. */

import { anyOf } from '../../common/patterns';

export const OWNER_WORDS = {
  agent: `agent, agents, ai, ai agent, ai assistant, subagent, worker, bot, llm, reins, sonnet, opus,
    智能体, 智慧体, 代理, 机器人, ai助手,
    ai助理, 人工智能, 人工智慧, 🤖`,
  'claude-code': 'claude, claude code',
  codex: 'codex, codex cli, openai codex',
  person: 'me, human, user, myself, manual, 我, 人工, 用户, 本人, 自己, 人类, 手动, 使用者',
};

export type OwnerKind = keyof typeof OWNER_WORDS;

/** What may follow an agent's name, unlike a surname. */
export const AGENT_QUALIFIERS =
  /^(?:[a-z]?[\d.]*|code|cli|opus|sonnet|haiku|gpt[\d.]*|main|session|impl\w*|review\w*|dev|实现|开发|执行|编码|复查|审查|评审|自动)$/;

/** What a cell says in order to say nothing. Dashes and other marks alone do too. */
export const NOTHING = `none, no, na, nan, nil, null, nothing, empty, no deps, no dependencies, no dependency, no prerequisites, independent,
  no blockers, unblocked, standalone, none yet, no tasks, 无, 没有, 暂无, 空, 无依赖, 无前置, 无前置依赖, 无前置任务, 独立, 不依赖, 不适用, 暂无任务,
  无需前置, 无需依赖, 可并行, parallel, in parallel, can run in parallel`;

/** What a dependency cell may say in place of names: the row above, what that needs, all above, or all the others. */
export const RELATIVE_ROWS = {
  ditto: 'ditto, same as above, as above, 同上',
  previous:
    'previous, prev, previous task, previous step, the previous one, 上一项, 上一步, 上一条, 上一个, 上一个任务, 前一项',
  above: `all above, all of the above, all the above, everything above, all previous, all previous tasks, all prior, 以上全部,
    以上所有, 以上任务, 以上所有任务, 以上全部任务, 上述全部, 上述所有任务, 前面所有任务, 前面全部, 所有前置任务`,
  all: 'all, all tasks, all other tasks, everything, everything else, 全部, 所有, 全部任务, 所有任务, 其他所有任务',
};

/** From the most urgent. `P0` to `P9` and bare digits stand for themselves. */
export const PRIORITY_WORDS = [
  'critical, urgent, highest, blocker, must, must have, 紧急, 最高, 极高, 必须, 🔥, 🔺',
  'high, h, important, should, should have, 高, 高优, 重要, 🔴, ⏫',
  'medium, med, mid, m, normal, could, could have, 中, 中等, 一般, 普通, 🟡, 🟠, 🔼',
  'low, l, lowest, minor, optional, nice to have, 低, 最低, 可选, 🟢, 🔽, ⏬',
];

export const TIER_WORDS = {
  cheap: 'cheap, haiku, 便宜, 低档',
  mid: 'mid, sonnet, 中档',
  top: 'top, opus, 顶级, 高档',
};

/** What leads up to a dependency in running text, as in "Export (depends on T2)". */
export const DEPENDENCY_LEADS = anyOf(
  /\b(?:depend(?:s|ent)? (?:up)?on|depends|requires|needs|(?:dependenc(?:y|ies)|deps?|prereq(?:uisite)?s?)(?! (?:for|of|to)\b))\b/i,
  /\b(?:(?:blocked|gated) (?:by|on)|wait(?:s|ing)? (?:on|for)|builds on|not (?:before|until)|on hold until)\b/,
  /\b(?:after|once)\b(?! (?:or|this|that|it|merg\w+|done|complet\w+)\b)/,
  /(?<![无無不被])(?:前置)?依[赖賴][于於]?|前置(?:任[务務]|作[业業]|[条條]件)?|相依[于於]?|取[决決][于於]|阻塞[于於]|等待|先(?:完成|做完)/,
  /\bfollows(?= [a-z#]+-?\d+\s*(?:[),;]|$))/,
  // ⛔ is the mark of Obsidian Tasks.
  /[⛔←](?= ?[a-z#]+-?\d)/,
  /(?:[等需]|需要|基[于於])(?= ?[a-z#]+-?\d)/,
);

/** The header of a column whose cells name the tasks in a row's way, or else say in free text what is. */
export const OBSTACLE_HEADERS = /blocker|^base$|^(?:based|stacked) on|阻塞|卡点/i;

/** What leads up to a task that must wait for this one. */
export const BLOCKING_LEADS = anyOf(
  /\b(?:(?:un)?blocks|(?<!not )before(?! or )|(?:required|needed) (?:by|for)|(?:dependency|prereq(?:uisite)?) (?:for|of|to))\b/i,
  /(?:阻塞|先[于於]|解[锁鎖])(?= ?[a-z#]+-?\d)/,
);

/** The leads that mean a dependency even in the middle of a sentence, unlike "after" or "等待". */
export const FIRM_LEADS = /depend|blocked|prereq|依[赖賴]|相依|前置|阻塞|完成/i;

/** What opens the part of a clause that only compares or points, as in "needs the same columns as T2". */
export const COMPARISONS = anyOf(
  /\b(?:(?:un)?like|same|similar|as in|see|(?:separate|split|apart|different) from|independent|unrelated|parallel)\b/i,
  /[参參][考照见見]|[类類]似|[详詳][见見]|同(?= ?[a-z#]+-?\d)|[和与與跟][^,，]{1,20}(?:[无無][关關]|[并並]行|一[样樣致]|相同)/,
);

/** What opens a line that only shows how to write something. */
export const EXAMPLE_LABELS = /^(?:(?:for )?example|e\.g|format|syntax|示例|例如|比如|[范範]例|格式|[写寫]法)/i;

/** What turns a lead into its opposite, as in "no longer blocked by T1". */
export const DENIALS =
  /(?:\b(?:not?|never|without|no longer|was|were|(?:before|after) or)|n't) (?:be |hard |(?:need|have) to )?|[不无無未][再需须須用必]?要?|[没沒]有|被/;

/** What follows a dependency, as in "T1 完成后再做", but not in "T1 之后会用到". */
export const DEPENDENCY_TRAILS =
  /(?:完成|做完|合[并併入]|落地)[之以]?[后後]|之[后後](?![也还還]?(?:[会會将將]|可能|[要可]?[复複]?用))/;

/** What opens a remark that adds to a list of dependencies, as in "T1 (and T2)". */
export const ADDITIONS = /(?:and|also|plus)\b|\+|以及|[和及另还還]/;

/**
 * What opens a remark that says not to start. "Don't start the tour" and "先不做分页" only narrow the work.
 * It is matched with folded text, as are the next three.
 */
export const HOLDS = anyOf(
  /^(?:on hold|not (?:now|until))(?![\w-])|^暂缓/,
  /^(?:do not|don't) (?:start|begin)(?! ?\w)/,
  /^(?:do not|don't) (?:start|begin) (?:yet|now|until|till|before|unless|without|this|it|on|work\w*)\b/,
  /^(?:waiting|blocked) (?:on|for|by)\b|^wait (?:for|until) .*\b(?:confirm|approv|sign|repl[yi]|deci[ds])/,
  /(?:^|[,;。])(?:先|暂时?)[不别]要?(?:开[始工]|[做动]?(?:了|这个|此项)?(?![\u3400-\u9FFF]| ?\w))/,
  /(?:^|[,;。])等.{1,30}再(?:做|说|开始|开发|动手)(?![\u3400-\u9FFF])/,
);

/** What opens a remark on a status that says so too, though in other cells it may mean anything. */
export const WAITS = /^(?:blocked|wait(?:ing)? (?:on|for|until))\b|^等(?![级同价宽])|^阻塞/;

/** A tag on the title of a task that is not for agents. */
export const PEOPLES_TAGS = /[[【](?:human|manual|人工|手动)[\]】]|\((?:human|人工)\)/;

/** Headings above tasks that are not for agents. */
export const PEOPLES_HEADINGS = anyOf(
  /(?<!(?:\bno|without|automat\w+|replac\w+|remov\w+) (?:the )?)\b(?:manual|human)[ -](?:tasks?|steps?|work|actions?|only)\b/,
  /\bfor (?:me|humans?)\W*$|我来做/,
  /(?<![不无]需?要?|替代|代替|减少)(?:(?:人工|手动)(?:任务|事项|处理|操作)|需要?人工)/,
);
