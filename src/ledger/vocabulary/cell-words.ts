/* The words of the other columns. */

export const OWNER_WORDS = {
  agent: 'agent, agents, ai, ai agent, subagent, worker, bot, llm, reins, 智能体, 代理, 机器人, 🤖',
  'claude-code': 'claude, claude code',
  codex: 'codex, codex cli, openai codex',
  person: 'me, human, user, myself, manual, 我, 人工, 用户, 本人, 自己, 人类, 手动, 使用者',
};

export type OwnerKind = keyof typeof OWNER_WORDS;

/** What may follow an agent's name, unlike a surname. */
export const AGENT_QUALIFIERS =
  /^(?:[a-z]?[\d.]*|code|cli|opus|sonnet|haiku|gpt[\d.]*|main|session|impl\w*|review\w*|dev|实现|开发|执行|编码|复查|审查|评审|自动)$/;

/** What a cell says in order to say nothing. Dashes and other marks alone do too. */
export const NOTHING = `none, no, na, nil, null, nothing, empty, no deps, no dependencies, no dependency, no prerequisites, independent,
  no blockers, unblocked, standalone, none yet, no tasks, 无, 没有, 暂无, 空, 无依赖, 无前置, 无前置依赖, 无前置任务, 独立, 不依赖, 不适用, 暂无任务`;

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
export const DEPENDENCY_LEADS =
  /\b(?:depends? (?:up)?on|depends|dependenc(?:y|ies)|deps?|blocked (?:by|on)|requires|needs|after|waits? for|waiting (?:on|for)|prereq(?:uisite)?s?)\b|(?<![无無不被])(?:前置)?依[赖賴][于於]?|前置(?:任[务務])?|阻塞[于於]|等待/i;
