import { anyOf } from '../../../common/patterns';
import { phrase } from '../../../i18n/phrase';
import { stubs } from '../code/stubs';
import { introduced, matching, quote, type Complaint, type Rule } from '../rule';
import type { Line, Version } from '../version';

/** In a to-do app, `TODO` is also a word: "TODO items come first". */
const MARKER = anyOf(
  /^\W*(TODO|FIXME|TBD|XXX|WIP|STUB)\b(?!\s*(?:[,/|]|->|→)|[\s-]+(?:lists?|items?|apps?|status|states?|columns?|entry|entries|tasks?|cards?|comments?|markers?|tags?|and|or|is|are|means)\b|\(\))/,
  /(?<![\w.`'"/])(TODO|FIXME)(?:\s*:|\(\w|\W*$(?<=[-,;.(] ?\w+\W*))/,
  /^\W*(@?[Tt]odo|@?[Ff]ixme|[Tt]o[- ][Dd]o)(\s*:(?!\s*(the|an?) )|\s+(implement|add|fix|handle|finish|write|remove)\b|\W*$)/,
);

const ELISION = anyOf(
  /^\W*(\.{3}|…)\s*\(?(the )?(rest|existing|remaining|other|previous|same|unchanged|keep|and so on|etc|similar\w*|repeat|more (code|logic|methods|cases))\b/i,
  /\b(rest|remainder) of (the |this |your )?(\w+ )?(code|file|function|method|class|implementation|logic|component|module|tests?|methods|handlers?|template|script|config\w*|styles)\W*($|(is |are |remains? |stays? |goes )?(unchanged|the same|as before|as is|here|omitted))/i,
  /^\W*(the |all )?(rest(?! of)|everything else|(remaining|existing|other|previous|original) (\w+ )?(code|logic|methods|functions|imports|tests|handlers|routes|cases|lines|classes|implementation))\b[\w ]{0,30}\b(unchanged|omitted|(stays?|remains?) the same|as before|(go|goes) here)\W*$/i,
  /\b(omitted|truncated|skipped|removed) for brevity\b|^\W*(\w+ ){0,2}(implementation|code|logic|body|details) (is |are )?(omitted|elided|not shown|pending|missing|to (come|follow))\W*$|^\W*(same as before|unchanged)\W*$/i,
  /(其余|其他|其它|剩余|原有|以下)的?(代码|逻辑|部分|方法|内容|实现)?(保持不变|不变|省略|同上)[.。…)）*/ ]*$|(此处|这里|這裡)省略|省略.{0,12}(逻辑|代码|实现|邏輯|代碼)|省略(其余|其他|若干)/,
);

const PUT_OFF = anyOf(
  /\b(just|only|merely) an? (skeleton|scaffold|stub|placeholder)\W*($|[,;:]|for now|until)|\b(still (needs?|has|have)|yet) to be (implemented|added|written|wired|hooked|connected)\b/i,
  /\bwill be (implemented|(hooked|wired) up|connected|completed|fleshed out)\b.{0,40}\bin (the|a) (next|later|future|follow-?up|separate) (step|task|phase|PR|commit|iteration|change)\b/i,
  /\b(code|logic|implementation|body) (goes|will go|to go) here\b|\b(your|add|insert|put|write) (\w+ ){0,3}(code|logic|implementation) here\b/i,
  /^\W*(not (yet )?implemented( yet)?|to be (implemented|done|completed|written)|unimplemented|placeholder|stub(bed)?( out)?|implement (me|this|later))\W*($|for now|until|later|[:,-] )/i,
  /\b(placeholder|stub|dummy|fake|mock|temporary) (implementation|logic)\b(?! (of|for|used|that))|\b(will|to) (be )?(implement(ed)?|fill(ed)? in|wired? up|added|written|finish(ed)?) (\w+ ){0,3}(later|in a follow-?up)\b(?! (by|on by|when|in the))/i,
  /\breplace (\w+ ){0,3}with (an? |the )?(real|actual|proper) (\w+ )?(impl\w*|logic|API|call|data|service|query|code|check|one)\b|\b(real|actual) (\w+ ){1,3}(would go|goes here|comes later|is pending|not (yet )?(done|wired))|\bleft as an exercise\b/i,
  /^\W*(simulat|pretend|fak|mock|stub)\w* .*\b(for now|until (the|we)|real \w+ (\w+ )?(will|would|later))|^\W*(still )?needs? (to be implemented|implementing|an implementation)|^\W*implement (\w+ ){1,5}here\b/i,
  /\bin (a|the) (real|full|production|actual) (implementation|app|application|system|version)\b.*\b(would|should|'d)\b/i,
  /\b(in production|in real life|in reality|normally|eventually),? (this|we|you|it)( would|'d) (?!expect|want|have|be|get|see)|\bwould (normally|actually) (call|send|query|fetch|save)\b/i,
  /^\W*(pass\W+)?(we'll |will |need to )?(handle|implement|add|do|fix|support|finish|fill in|wire up|hook up|come back to)\b.{0,50}\b(later|some day|in the future|in a (later|future|follow-?up) \w+)\W*$/i,
  /\bfor now,? (we )?(just|always|simply) (return|pretend|assume)|\b(hard-?coded?|stubbed|faked?|pretend)\b.{0,40}\b(for now|until)\b/i,
  /[待未](实现|實現|實作|实作|补充|補充|完善)|^[#/* ]*待(完成|开发|開發)|(稍后|以后|后续|后面|回头)再?(实现|补上|补充|完善)|暂时?(先|不实现|写死|返回固定|返回假)|先写死|占位实现|先(返回|使用|用)(模拟|假|固定)|(后续|以后|稍后)再?(接入|对接)/,
);

const HAS_COMMENTS = /\.(html?|xml|s?css|less|ya?ml|toml|tf|proto|graphql|gradle)$|(Docker|Make)file$/;

export const placeholder: Rule = {
  name: 'placeholder',
  verdict: 'reject',
  find: (change) => [
    ...introduced(
      [...change.ofKind('source', 'test'), ...change.ofKind('other').filter(({ path }) => HAS_COMMENTS.test(path))],
      promises,
    ),
    ...introduced(
      change.ofKind('source', 'test').filter(({ status }) => status === 'edited'),
      dots,
    ),
    ...stubs(change.ofKind('source')),
  ],
};

function promises(version: Version): Complaint[] {
  const comments = withoutExamples(version.comments);
  return comments
    .filter(({ line, text }, index) => {
      const above = comments[index - 1];
      const isMidSentence = above?.line === line - 1 && /[a-z,]$/.test(above.text) && /^\W*[a-z]/.test(text);
      return (
        MARKER.test(text) || [ELISION, PUT_OFF].some((pattern) => pattern.test(isMidSentence ? `and ${text}` : text))
      );
    })
    .map(complaint);
}

/** An example in a comment, fenced or with comments of its own, may leave work to its reader. */
function withoutExamples(comments: readonly Line[]): Line[] {
  let isFenced = false;
  return comments.filter(({ line, text }, index) => {
    const continues = comments[index - 1]?.line === line - 1;
    isFenced = (isFenced && continues) !== /^\W*```\w*$/.test(text);
    return !isFenced && !(continues && /^(#|\/\/+|\*) {4,}(#|\/\/) /.test(text));
  });
}

/** Within a longer comment, a line of dots is part of an example. */
function dots({ comments }: Version): Complaint[] {
  const lines = new Set(comments.map(({ line }) => line));
  return matching(comments, /^(\/\/|#|\/\*) *(\.{3}|…) *(\*\/)?$/)
    .filter(({ line }) => !lines.has(line - 1) && !lines.has(line + 1))
    .map(complaint);
}

function complaint({ line, text }: Line): Complaint {
  // Its first words, so that a comment stays the same one when it is wrapped anew.
  const words = text.match(/[\p{L}\d]+/gu)?.slice(0, 5) ?? [];
  const message = phrase(
    `${quote(text)} stands in for work. Write the code and remove the comment.`,
    `${quote(text)} 是占位注释。请写出代码并删除这条注释。`,
  );
  return { key: words.join(' '), line, message };
}
