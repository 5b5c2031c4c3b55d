// The words with which comments put work off, or leave code out. The patterns read one sentence at a time.
import { anyOf } from '../../../common/patterns';

const { raw } = String;
const sentence = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const CODE = raw`(code|logic|implementation|body|details)`;
const PARTS = raw`(code|logic|file|functions?|methods?|class(es)?|implementation|component|module|imports|tests?|handlers?|routes|cases|lines|helpers|template|script|config\w*|styles)`;
const UNCHANGED = raw`(unchanged|the same|as before|as is|as (it was|they were)|here|omitted)`;
const WRITE = raw`(handle|implement|add|do|fix|support|finish|complete|fill in|flesh out|wire (\w+ )?up|hook (\w+ )?up|come back to|revisit)`;
const WRITTEN = raw`(implemented|(?<=(support|handling|logic|validation|tests?|code|implementation|feature)\b.{0,20})(added|written)|supported|finished|filled in|fleshed out|(wired|hooked)( up| in)?|integrated)`;
/** A time in the project's life, and not in the program's run. */
const ANOTHER_CHANGE = raw`((a|the) (next|later|future|follow-?up|separate|subsequent) (task|PR|pull request|commit|change|sprint|ticket|milestone)|(a )?follow-?up\W*$|phase (2|two))`;
const LATER = raw`((later( on)?|some ?day|in the future|eventually)\W*$|in ${ANOTHER_CHANGE}|in (a|the) (next|later|future) (step|phase|iteration)\W*$)`;
const FOR_NOW = raw`(for now|for the (moment|time being)|until (the|we)\b.*\b(ready|available|lands?|exists?|implemented|have))\b`;
const SHAM = raw`(placeholder|stub(bed)?|dummy|fake[ds]?|mock(ed)?|canned|hard-?cod(ed?|ing)|pretend\w*|simulat(ed?|ing))`;
const REAL = raw`(real|actual|proper|full|production)`;

/** In a to-do app, `TODO` is also a word: "TODO items come first". This one reads a line at a time. */
export const MARKER = anyOf(
  /^\W*(TODO|FIXME|TBD|XXX|WIP|STUB|NYI|PLACEHOLDER)\b(?!\s*(?:[,/|]|->|→)|[\s-]+(?:lists?|items?|apps?|status|states?|columns?|entry|entries|tasks?|cards?|comments?|markers?|tags?|and|or|is|are|means)\b|\(\))/,
  /(?<![\w.`'"/])(TODO|FIXME)(?:\s*:|\(\w|\W*$(?<=[-,;.(] ?\w+\W*))/,
  /^\W*(@?[Tt]odo|@?[Ff]ixme|[Tt]o[- ][Dd]o|TO[- ]DO|FIX[- ]ME|ToDo)(\s*:(?!\s*(the|an?) )|\(\w+\):|\W*$)/,
  /^\W*([Tt]odo|[Ff]ixme)[\s-]+(implement|add|fix|handle|finish|write|remove|use|make|check|validate|support|replace|round)\b|^\W*@todo\b/,
);

/** Says that code which should be here is left out. */
export const ELISION = sentence(
  raw`^\W*(\.{3}|…)\s*\(?(the )?(rest|existing|remaining|other|previous|same|unchanged|keep|and so on|etc|similar\w*|repeat|more ${PARTS})\b`,
  raw`\b(rest|remainder) of (the |this |your )?(\w+ )?${PARTS}(\W*$(?<=^\W*(the )?re\w+ of.*)|\W*(is |are |remains? |stays? |goes )?${UNCHANGED})`,
  raw`^\W*(the |all )?(rest(?! of)|everything else|(remaining|existing|other|previous|original) (\w+ )?${PARTS})\b[\w ]{0,30}\b(unchanged|omitted|(stays?|remains?) the same|as before|(go|goes) here)\W*$`,
  raw`(?<!ly )\b(omitted|truncated|skipped|removed|elided|left out) for (brevity|simplicity|space)\b`,
  raw`^\W*((\w+ ){0,2}${CODE} (is |are )?(omitted|elided|not shown|pending|missing|to (come|follow))|same as before|unchanged)\W*$`,
  raw`(其余|其他|其它|其餘|剩余|原有|以下)的?(代码|代碼|逻辑|部分|方法|内容|实现)?(保持不变|不变|不變|省略|同上)[.。…)）*/ ]*$`,
  raw`(此处|这里|這裡|以下)省略|省略.{0,12}(逻辑|代码|实现|邏輯|代碼)|省略(其余|其他|若干)`,
);

/** Says no more than that something is as it was. That is an elision where the comment took the place of code. */
export const AS_IT_WAS = sentence(
  raw`\b(unchanged|no changes?|untouched|omitted|elided|snip(ped)?|truncated|abbreviated|as (before|above|previously))\b`,
  raw`\b(previous|earlier|original|existing) (version|${PARTS})\b|^\W*(keep|same)\b|\.{3}|…|不变|省略|同上|原有`,
);

/** The same, as all that a comment has to say. That is an elision even with new code beside it. */
export const ONLY_AS_IT_WAS = sentence(
  raw`\b${PARTS} (are |is |remains? |stays? )?(unchanged|as before|omitted|the same)\W*$`,
);

/** Says that work is still to be done. */
export const PUT_OFF = sentence(
  // Something is to be written later.
  raw`^\W*((we'll|we will|I'll|will|need to) )?${WRITE}\b.{0,50}\b${LATER}`,
  raw`\b(will|to) (be )?(implement|fill in|wire up|finish|${WRITTEN})\b(?!.*\b(by|when)\b).{0,40}\b${LATER}`,
  raw`\b(left|leave|leaving|deferred|postponed|saved|comes?|coming|done|handled|completed|connected)\b.{0,40}\b(for|to|until|in) ${ANOTHER_CHANGE}`,
  raw`\b(still (needs?|has|have)|yet|remains?) to be (${WRITTEN}|connected|done)\b|^\W*(still )?needs? (to be implemented|implementing|an implementation)`,
  raw`\bleft (as an exercise|unimplemented|for later)\b`,
  // This is where it would go.
  raw`\b${CODE} (goes|will go|to go|would go) here\b|\b(your|add|insert|put|write) (\w+ ){0,3}${CODE} here\b|^\W*implement (\w+ ){1,5}here\b`,
  raw`^\W*(not (yet )?implemented( yet)?|to be (implemented|done|completed|written)|unimplemented|placeholder|stub(bed)?( out)?|implement (me|this|later)|work in progress)\W*($|for now|until|later|[:,-] )`,
  raw`\b(is not|isn't|are not|aren't|not) (yet (wired|hooked)|(wired|hooked) (up |in )?yet)\b`,
  // What is here is not the real thing.
  raw`\b(just|only|merely) an? (skeleton|scaffold|stub|placeholder)\W*($|[,;:]|for now|until)`,
  raw`\b(placeholder|stub|dummy|fake|mock|temporary) (implementation|logic)\b(?! (of|for|used|that))`,
  raw`\b${SHAM}\b.{0,50}\b${FOR_NOW}|^\W*(skip|omit)\w* (\w+ ){1,3}${FOR_NOW}|\bfor now,? (we )?((just|always|simply) (return|pretend|assume|log)|(\w+ ){0,3}${SHAM}\b)`,
  raw`\b(replace|swap) (\w+ ){0,3}(with|for) (an? |the )?${REAL} (\w+ )?(impl\w*|logic|API|call|data|service|query|code|check|one)\b`,
  raw`\b(real|actual) (\w+ ){1,3}(would go|goes here|comes later|is pending|not (yet )?(done|wired))|^\W*${SHAM} .*\breal \w+ (\w+ )?(will|would|later)`,
  raw`(\bin (a|the) |^\W*a )${REAL}(-world)? (implementation|app|application|system|version|service|scenario)\b.*(\bwould|\bshould|'d)\b`,
  raw`\b(in production|in real life|in reality|eventually),? (this|we|you|it)( would|'d) (?!expect|want|have|be|get|see)|\bwould (normally|actually) (call|send|query|fetch|save)\b`,
  raw`[待未](实现|實現|實作|实作|补充|補充|完善|実装)|^[#/* ]*待(完成|开发|開發|办[:：])|(稍后|以后|后续|后面|回头)再?(实现|补上|补充|完善|接入|对接)`,
  raw`暂时?(先|不实现|写死|返回固定|返回假)|先写死|占位实现|先(返回|使用|用)(模拟|假|固定)|实际(项目|应用|场景)中.{0,8}(应该?|需要)`,
  raw`仮実装|後で実装|미구현|\bnoch nicht implementiert|\bpas encore impl[ée]ment|\b(aún|todavía|ainda) n[oã]o? (\S+ )?implementad|(пока|ещ[её]) не реализован`,
);

/** Apologises for code. Honest code does so too, so this counts only where the code does no work. */
export const HEDGE = sentence(
  raw`\b(${FOR_NOW}|hard-?cod\w+|temporar(ily (return|disable|skip)\w*|y(:| (fix|hack|solution|value|result)))|simulat\w+|simplified|pretend\w*)\b`,
  raw`\b((mock|fake|dummy|sample|canned|placeholder) (data|values?|result|response)|stub\w*|not yet)\b`,
  raw`暂时|暂不|临时|模拟|写死|假数据|占位`,
);
