// The words with which comments put work off, or leave code out. The patterns read one sentence at a time.
import { anyOf } from '../../../common/patterns';
import type { Wording } from './wording';

const { raw } = String;

const CODE = raw`(code|logic|implementation|body|details)`;
const PARTS = raw`(code|logic|file|functions?|methods?|class(es)?|implementation|component|module|imports|tests?|handlers?|routes|cases|arms|branches|clauses|lines|helpers|template|script|config\w*|styles)`;
const UNCHANGED = raw`(unchanged|the same|as before|as is|as (it was|they were)|here|omitted)`;
const WRITE = raw`(handle|implement|add|do|fix|support|finish|complete|port|fill in|flesh out|wire (\w+ )?up|hook (\w+ )?up|come back to|revisit)`;
const WRITTEN = raw`(implemented|(?<=(support|handling|logic|validation|tests?|code|implementation|feature)\b.{0,20})(added|written)|supported|finished|filled in|fleshed out|(wired|hooked)( up| in)?|integrated)`;
/** A time in the project's life, and not in the program's run. */
const ANOTHER_CHANGE = raw`((a|the) (next|later|future|follow-?up|separate|subsequent) (task|PR|pull request|commit|change|sprint|ticket|milestone)|(a )?follow-?up\W*$|phase (2|two))`;
const LATER = raw`((later( on)?|some ?day|in the future|eventually)\W*$|in ${ANOTHER_CHANGE}|in (a|the) (next|later|future) (step|phase|iteration)\W*$)`;
const FOR_NOW = raw`(for now|for the (moment|time being)|until (the|we)\b.*\b(ready|available|lands?|exists?|implemented|have))\b`;
const AND_NO_MORE = raw`\W*($|for now|until|later|[:,-] )`;
const SHAM = raw`(placeholder|stub(bed)?|dummy|fake[ds]?|mock(ed)?|canned|simplified|hard-?cod(ed?|ing)|pretend\w*|simulat(ed?|ing))`;
const REAL = raw`(real|actual|proper|full|production)`;

/** In a to-do app, `TODO` is also a word: "TODO items come first". This one reads a line at a time. */
export const MARKER = anyOf(
  /^\W*(TODO|FIXME|TBD|WIP|STUB|NYI|PLACEHOLDER)\b(?!\s*(?:[,/|]|->|→)|[\s-]+(?:lists?|items?|apps?|status|states?|columns?|entry|entries|tasks?|cards?|comments?|markers?|tags?|and|or|is|are|means)\b|\(\))/,
  // People also write XXX before a mere warning.
  /^\W*XXX\W*($|([Ii]mplement|[Ff]i(x|ll|nish)|[Aa]dd|[Hh]andle|[Ww]rite|[Rr]emove|[Rr]eplace|[Hh]ack|[Ss]tub|[Hh]ard-?cod))/,
  /(?<![\w.`'"/])(TODO|FIXME)(?:\s*:|\(\w|\W*$(?<=[-,;.(] ?\w+\W*))/,
  /^\W*(?!to do[.,)])(@?[Tt]odo|@?[Ff]ixme|[Tt]o[- ][Dd]o|TO[- ]DO|FIX[- ]ME|ToDo)(\s*:(?!\s*(the|an?) )|\(\w+\):|\W*$)/,
  /^\W*([Tt]odo|[Ff]ixme)[\s-]+(implement|add|fix|handle|finish|write|remove|use|make|check|validate|support|replace|round)\b|^\W*@todo\b/,
);

/** Says that code which should be here is left out. */
export const ELISION: Wording = {
  '..., …': [
    raw`^\W*(\.{3}|…)\s*\(?(the )?(rest|existing|remaining|other|previous|same(?!,? but)|unchanged|keep|etc|similar\w*|repeat|more ${PARTS})\b`,
    raw`^\W*(\.{3}|…).{0,20}\b(the remaining|the rest\W*$|the others|and so on|the same way|likewise)`,
  ],
  'rest of, remainder of': [
    raw`^\W*(the )?(rest|remainder) of (the |this |your )?(\w+ )?${PARTS}\W*$`,
    raw`\b(rest|remainder) of (the |this |your )?(\w+ )?${PARTS}\W*(is |are |remains? |stays? |goes )?${UNCHANGED}`,
  ],
  'the remaining, the rest, the other': raw`\b(add|fill in) the (remaining|rest|other)\b.*\b(here|(same|similar) way|similarly|as needed)\W*$`,
  'unchanged, omitted, the same, as before, go here, goes here': [
    raw`^\W*(the |all )?(rest(?! of)|everything else|(remaining|existing|other|previous|original) (\w+ )?${PARTS})\b[\w ]{0,30}\b(unchanged|omitted|(stays?|remains?) the same|as before|(go|goes) here)\W*$`,
  ],
  'etc, and so on,  more': raw`^(//|#|/\*) [(.]*(etc|and so on|\d+ more( \w+)?)[.) */]*$`,
  'for brevity, for simplicity': raw`(?<!ly )\b(omitted|truncated|skipped|removed|elided|left out) for (brevity|simplicity)\b`,
  'omitted, elided, not shown, pending, missing, to come, to follow': raw`^\W*(\w+ ){0,2}${CODE} (is |are )?(omitted|elided|not shown|pending|missing|to (come|follow))\W*$`,
  '不变, 不變, 省略, 同上': [
    raw`(其余|其他|其它|其餘|剩余|原有|以下)的?(代码|代碼|逻辑|部分|方法|内容|实现)?(保持不变|不变|不變|省略|同上)[.。…)）*/ ]*$`,
    raw`(此处|这里|這裡|以下)省略|省略.{0,12}(逻辑|代码|实现|邏輯|代碼)|省略(其余|其他|若干)`,
  ],
};

/** Says no more than that something is as it was. That is an elision where the comment took the place of code. */
export const AS_IT_WAS = anyOf(
  /\b(unchanged|no changes?|untouched|omitted|elided|snip(ped)?|truncated|abbreviated|as (before|above|previously))\b/i,
  /\b(previous|earlier|original|existing) \w+|^\W*(keep|same)\b|^\W*(\.{3}|…)|(\.{3}|…)\W*$|不变|省略|同上|原有/,
);

/** The same, as all that a comment has to say. That is an elision even with new code beside it. */
export const ONLY_AS_IT_WAS: Wording = {
  'unchanged, as before, omitted, the same': raw`\b${PARTS} (are |is |remains? |stays? )?(unchanged|(the )?(same )?as before|omitted|the same)\W*$`,
};

/** Says that work is still to be done, that this is where it would go, or that what is here is not the real thing. */
export const PUT_OFF: Wording = {
  'later, some day, someday, future, eventually, follow-up, followup, the next, separate, subsequent, phase': [
    raw`^\W*((we'll|we will|I'll|will|need to) )?${WRITE}\b.{0,50}\b${LATER}`,
    raw`\b(will|to) (be )?(implement|fill in|wire up|finish|${WRITTEN})\b(?!.*\b(by|when)\b).{0,40}\b${LATER}`,
    raw`\b(left|leav\w+|deferred|postponed|saved|com(es?|ing)|lands?|arrives?|follows?|done|handled|completed|connected|added|${WRITTEN})\b.{0,40}\b(for|to|until|in) ${ANOTHER_CHANGE}`,
  ],
  'to be ': raw`\b(still( needs?| has| have)?|yet|remains?) to be (${WRITTEN}|ported|written|added|connected|done)\b|^\W*to be (implemented|done|completed|written)${AND_NO_MORE}`,
  'fill , finish ': raw`^\W*(fill|finish) (this|me)( in)?\W*$`,
  'until we': raw`\buntil we (hook|wire|implement|integrate|connect)\b`,
  left: raw`\bleft (as an exercise|unimplemented|for later)\b`,
  ' here': [
    raw`^\W*(add|insert|put|write|implement) (your\b|.{0,30}\b${CODE}\b).{0,60} here\W*$`,
    raw`\b${CODE} (goes|will go|to go|would go) here\b|^\W*(\w+ ){1,4}(will|would) (go|live) here\W*$`,
    raw`\b(your|add|insert|put|write) (\w+ ){0,3}${CODE} here\b|^\W*implement (\w+ ){1,5}here\b`,
  ],
  implement: [
    raw`^\W*(not (yet )?implemented( yet)?|unimplemented|implement (me|this|later))${AND_NO_MORE}`,
    raw`\b(is|are) not (yet implemented|implemented (yet|here))\W*$|^\W*note: (\S+ ){1,5}not implemented\W*$`,
    raw`\b(to|should|must) implement the (actual|real)\b`,
    raw`^\W*(still )?needs? (to be implemented|implementing|an implementation)`,
    raw`\b(noch nicht|muss noch( \S+)?|noch zu) implementier|\b(da|non ancora) implementa(re|t)`,
    raw`\b(aún|todavía|ainda) n[oã]o? (\S+ )?implementad|(\b(pendiente de|falta|sin)|^\W*(por|a)) implementar\b`,
  ],
  'wired, hooked': raw`(\bnot|n't) (yet (wired|hooked)|(wired|hooked) (up |in )?yet)\b`,
  'placeholder, stub, skeleton, scaffold, in progress': [
    raw`^\W*(placeholder|stub(bed)?( out)?|work in progress)${AND_NO_MORE}`,
    raw`\b(just|only|merely) an? (skeleton|scaffold|stub|placeholder)\W*($|[,;:]|for now|until)`,
  ],
  'for now, for the moment, time being, until': [
    raw`\b${SHAM}\b.{0,50}\b${FOR_NOW}|^\W*(skip|omit)\w* (\w+ ){1,3}${FOR_NOW}`,
    raw`\bfor now,? (we )?((just|always|simply) (return|pretend|assume|log)|(\w+ ){0,3}${SHAM}\b)`,
  ],
  'real , real-, actual , proper , a full, production': [
    raw`\b(replace|swap) (\w+ ){0,3}(with|for) (an? |the )?${REAL} (\w+ )?(impl\w*|logic|API|call|data|service|query|code|check|one)\b`,
    raw`\b(real|actual) (\w+ ){1,3}(would go|goes here|comes later|is pending|not (yet )?(done|wired))|^\W*${SHAM} .*\breal \w+ (\w+ )?(will|would|later)`,
    raw`(\bin (a|the) |(^|[;,:(-])\W*(an?|the) )${REAL}(-world)? (implementation|app|application|system|version|service|scenario)\b.*(\bwould|\bshould|'d)\b`,
  ],
  "would, 'd ": [
    raw`\b(in production|in real life|in reality|eventually),? (this|we|you|it)( would|'d) (?!expect|want|have|be|get|see)`,
    raw`\bwould (normally|actually) (call|send|query|fetch|save)\b`,
  ],
  '待, 未, 后, 回头': raw`[待未](实现|實現|實作|实作|补充|補充|完善|実装)|^[#/* ]*待(完成|开发|開發|办[:：])|(稍后|以后|后续|后面|回头)再?(实现|补上|补充|完善|接入|对接)`,
  '暂, 先, 占位, 实际': raw`暂时?(先|不实现|写死|返回固定|返回假)|先写死|占位实现|先(返回|使用|用)(模拟|假|固定)|实际(项目|应用|场景)中.{0,8}(应该?|需要)`,
  '実装, 미구현, implémenter, pas encore, не реализован': raw`仮実装|後で実装|미구현|à implémenter|pas encore impl[ée]ment|(пока|ещ[её]) не реализован`,
};

/** Says of the code beside it that it is a stand-in. */
export const STAND_IN: Wording = {
  ' implementation,  logic': raw`(^\W*|[.:;,(-] ?|\b(is|just|only|with|using) (an? )?)(an? )?(\w+(?<!ing|\bthe|\ban?) )?(placeholder|stub|dummy|fake|mock|temporary) (implementation|logic)\b(?! (of|for|used|that))`,
};

/** Apologises for code. Honest code does so too, so this counts only where the code leaves its input unused. */
export const HEDGE = anyOf(
  /\b(for (now|the moment|the time being)|not yet|hard-?cod\w+|simulat\w+|simplified|pretend\w*|stub(bed)?(?! of))\b/i,
  /\btemporar(ily (return|disable|skip)|y(:| (fix|hack|solution|value|result)))/,
  /\b(mock|fake|dummy|sample|canned|placeholder) (data|values?|result|response)\b|暂时|暂不|临时|模拟|写死|假数据|占位/,
);

/** Any hint of unfinished work. It is enough in a body that does nothing at all. */
export const UNFINISHED = anyOf(
  HEDGE,
  /\b(follow-?up|eventually|pending|placeholder|unfinished|incomplete|soon|until then|in the meantime)\b|\b(yet|later)\W*$/,
  /\b((real|actual|proper|full|production) \w+ (would|will|should|needs?)|still (needs?|has|missing)|(goes|go|belongs?) here)\b/,
  /\bneeds? (to be (written|done|implemented|added)|\w+ing)\b|\b(once|when|until) (the|we)\b.*\b(ready|available|exists?|lands?|have)\b/,
  /(该|应|需要)在?(这里|此处)|以后|后续|稍后/,
);

/** What code says, in an error, a log line or a page, of a part that is not written. */
export const UNWRITTEN = anyOf(
  /\b([Nn]ot (yet )?[Ii]mplemented|NOT IMPLEMENTED|[Uu]nimplemented|TODO|FIXME|[Ii]mplement (me|this)|[Tt]o be implemented|(?<=["'`])[Tt]o be written)\b/,
  /([Nn]ot|n't) (been )?(yet (supported|done|written|built|wired|hooked)|(supported|implemented|done|written|built|(wired|hooked)( up)?) yet)\b/,
  /\b([Cc]oming soon|[Ww]ork in progress|[Uu]nder (construction|development)|(still|yet) (has |needs )?to be (written|built))\b/,
  /\b([Ii]mplementation (is )?(pending|missing)|[Pp]ending implementation)\b|[未待](实现|實現|実装)|功能开发中|敬请期待/,
  /(?<=["'`]|: )(todo|to do|stub|TBD|WIP|NYI|nyi)(?=["'`])/,
);

/** Says that code is as it is for the sake of a test. */
export const FOR_THE_TEST: Wording = {
  test: [
    raw`\b(make|makes|making|get|keep|so( that)?) (\w+ ){0,3}tests? (\w+ )?(to )?(pass(es|ing)?|green|happy)\b`,
    raw`\bto (pass|satisfy|please|appease|match) (the|this|that|our) (\w+ )?tests?\b(?! (of|for|in|below|above|function|condition|expression))`,
    raw`\b(hard-?coded?|special[- ]cas\w+|hack|workaround)\b.{0,20}\bfor (the |a )?(failing |unit )?tests?\b|\b(value|what|as) the tests? expects?\b`,
  ],
  '测试, 測試': raw`(为了?|為了?|让|讓|使).{0,4}(通过|通過)(单元)?(测试|測試)|(让|讓|使).{0,4}(测试|測試)(用例)?(能|可以)?(通过|通過)`,
};
