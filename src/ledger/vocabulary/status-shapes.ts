/*
 * Statuses that no list could hold, by how they are formed: a kind of verb in some aspect, as in 未 + 迁移 or
 * "yet to be" + "ported". "To do" and "done" start work, so their verbs are listed. The others may take any words.
 */

import { lazy } from '../memo';
import type { KnownStatus } from './statuses';

/** Each is matched with the key of a whole clause, and the first that fits counts. */
type Shapes = readonly (readonly [KnownStatus, RegExp])[];

const WORK =
  either(`开发 实现 实作 实施 执行 处理 办理 编码 编写 撰写 制作 搭建 修复 整改 迁移 接入 对接 优化 重构 修改 修正 改造 升级
  添加 补充 配置 集成 整合 替换 清理 适配 翻译 改 修 补 做 写 弄 搞 干 办 coding dev fix`);
const START = either('开始 开工 开动 开展 开做 启动 动工 动手 着手 受理 接单 接手 认领 领取 推进 动');
const FINISH = either(
  '完成 完工 完结 办结 结案 结单 结项 关单 关闭 闭环 销项 解决 落实 搞定 定稿 交付 收工 merge close',
);
const RELEASE = either('上线 发布 发版 投产 上架 上版 全量 部署 生效 支持');
const CHECK = either(
  '验收 确认 审核 评审 审批 审查 审阅 复[核查测验审] 签[核字收] 核[对准验] 校对 走查 过目 测试 验证 回归 review qa uat',
);
const DROP = either('取消 作废 废弃 废止 放弃 撤回 撤销 终止 中止 砍 砍掉 删掉 去掉');
const PARK = either('暂缓 暂停 搁置 挂起 冻结 延后 推迟 后延 顺延 缓一?缓 放一?放');
const LATER = either(
  '下一?[期版周轮] 下一?个?(?:版本|迭代|月|季度|阶段) [二三]期 后[期续面] [以之]后 年后 回头 有空 晚点',
);

/** Regular verbs, without their last "e" and with their last consonant doubled where the endings need it. */
const WORK_STEM = either(`implement develop cod migrat port convert translat add refactor upgrad address integrat fix
  patch appli remediat document automat wir configur correct repair handl tackl`);
const WORKED = `(?:${WORK_STEM}ed|(?:re)?(?:written|built|done))`;
const WORKING = `(?:${WORK_STEM}|(?:re)?(?:writ|build|do|work))ing`;
const TO_WORK = `(?:${WORK_STEM}e?|(?:re)?(?:write|build|do))`;
const STARTED = either(
  'started begun commenced touched attempted initiated actioned dispatched underway pickedup kickedoff',
);
const FINISHED = either('finished completed? resolved finali[sz]ed wrappedup closedout signedoff sorted');
const RELEASED = either('published launched rolledout live (?:live)?inprod(?:uction)?');
const CHECKING = either(`review approval confirmation verification validation (?:re)?test(?:ing)? check(?:ing)? signoff
  proofread(?:ing)? acceptance qa uat merge deploy(?:ment)? release`);

/** A plan that has passed, in the keys of two clauses. The work is still ahead: 评审通过，待开发. */
export const PLAN_PASSED = /(?:[评审][审核批]已?通过|accepted|approved) .*(?:开发|实现|开始|排期|dev|implement|start)/;

/** Words that change no status, around the key of one: "Still pending", 目前还没弄呢, "4-已关单". */
export const STATUS_FILLERS =
  /^(?:\d+(?![a-z\d])|still|already|currently|now|just|finally|fully|successfully|目前|当前|现在?|仍然?|[都还也])+|(?:already|now|[了啦呢哈])$/g;

export const statusShapes = lazy(() =>
  shapes([
    ['todo', `(?:[逾超]期)?(?:[尚暂]?未|没有?|[等尚]?待)(?:${START}${WORK}?|${WORK}|完成|解决|落实|搞定)`],
    ['todo', `(?:可以?|随时可以?|准备)(?:${START}|${WORK})|(?:重新|再次)(?:打开|开启)|激活|已?重开`],
    ['todo', `(?:(?:not|havent|hasnt)(?:yet)?(?:been)?|un|(?:yet|needs?|ready)?tobe)(?:${WORKED}|${STARTED})(?:yet)?`],
    ['todo', `(?:yet|ready|waiting)?to(?:${TO_WORK}|start|begin)|needs(?:${WORKING}|fix)|outstanding|remaining`],
    ['todo', '(?:needs|awaiting|pending|readyfor)(?:implementation|development|dev|coding|pickup)'],
    ['done', `已经?(?:${WORK}|${FINISH}|${RELEASE})|[完收竣]工|办结|结案|${FINISH}了|已?${WORK}[好完]了?`],
    ['done', `已[于在].{1,12}[\\d日号](?:${FINISH}|${RELEASE})`],
    ['done', `已?(?:按[时期]|[如逾超延]期|提前|顺利|全部|${WORK}|${RELEASE})已?完[成毕]|已?${CHECK}已?通过`],
    ['done', `(?:${WORKED}|${FINISHED}|${RELEASED})(?:inv?\\d+)?`],
    ['done', `(?:approved|reviewed|tested|${WORKED})(?:and)?(?:merged|shipped|deployed|released|closed)`],
    [
      'review',
      `(?:等?待|等|需要?)[^未不]{0,6}${CHECK}|[等待][我你].+|.{0,4}(?:审核|评审|审批|验收|确认|签核|复核)(?:中|阶段)`,
    ],
    [
      'review',
      `(?:尚?未|没有?)${CHECK}|待(?:${FINISH}|上线|发布|发版|投产)|已?(?:提交|送|转)(?:${CHECK}|[审测])|pr(?:opened|submitted|raised|up)`,
    ],
    [
      'review',
      `(?:readyfor|submittedfor|outfor|upfor|in|under|awaiting|needs|pending)(?:a|final|peer|code)?${CHECKING}`,
    ],
    ['review', 'uat|retest(?:ing)?|signoff|(?:tobe|being)(?:reviewed|verified|approved|confirmed|checked|merged)'],
    [
      'deferred',
      `${LATER}再?(?:${WORK}|说|看|议|考虑)|(?:已|先|暂时)?${PARK}|(?:暂时?|先|本[期次轮版])不(?:${WORK}|${START}|考虑|排期|安排)`,
    ],
    [
      'cancelled',
      `已?${DROP}|不(?:再|予|用|必|会|打算)?${WORK}了?|(?:无需|不需要?)${WORK}|(?:非|不是)(?:问题|缺陷|bug)`,
    ],
    [
      'cancelled',
      `(?:wont|willnot)(?:be${WORKED}|${TO_WORK})|(?:not|nolonger)(?:required|relevant|happening)|axed|killed`,
    ],
    [
      'running',
      `(?![未不无没待等])[^a-z](?:[^a-z]{1,4}|[a-z]{2,8})中|正在.{1,6}|在${WORK}|${WORK}(?:着|阶段)|已${START}|.{1,3}[了到]一半|已?(?:完成|${WORK})了?[一大小]?部分`,
    ],
    [
      'running',
      `快(?:${WORK}?[好完]|完成)了?|(?:即将|接近|差不多)${FINISH}|收尾|差不多了?|(?:持续|正常|稳步|按计划)(?:推进|跟进|进行)`,
    ],
    ['running', `${WORKING}|(?:investigat|debugg|draft|design|research)ing|being[a-z]+(?:ed|en|built)|${STARTED}`],
    [
      'running',
      '(?:in|under)(?:development|construction|implementation|investigation|design)|(?:behind|on|aheadof)schedule',
    ],
  ]),
);

/** These hold words of the row's own, so they count only where nothing else does. None of them starts any work. */
export const looseShapes = lazy(() =>
  shapes([
    ['review', `(?:awaiting|needs|pending).{1,20}${CHECKING}`],
    ['deferred', `已?(?:[延推挪移放留排改][至到]|(?:顺延|遗留)[至到]?)(?:${LATER}|[qv]\\d|明年).*`],
    ['deferred', '(?:moved|pushed|bumped|punted|slipped)(?:back|out)?to(?:next|later|sprint|phase|v\\d|q\\d).*'],
    [
      'blocked',
      '等(?![级同价]).*|.{0,4}待.{0,6}(?:[回答]复|反馈|提供|澄清)|.{1,6}(?:[未不没]通过|失败)|缺(?![陷省]).{2,}',
    ],
    ['blocked', '卡[在于].+|被.*(?:卡|挡|阻塞|block).*|已?停[工摆]'],
    ['blocked', '(?:awaiting|heldup|heldby).*|needs.*(?:info|information|input|details|clarification|decision)'],
    ['running', '(?:half|midway|partway|nearly|almost|mostly|partly).*'],
  ]),
);

function shapes(sources: readonly (readonly [KnownStatus, string])[]): Shapes {
  return sources.map(([status, source]) => [status, new RegExp(`^(?:${source})$`)]);
}

function either(words: string): string {
  return `(?:${words.replace(/\s+/g, '|')})`;
}
