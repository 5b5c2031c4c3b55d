import { lazy } from '../memo';

/** Pairs of a Traditional character and its Simplified form, for the characters that the vocabulary uses. */
const PAIRS =
  '駁驳遷迁製制寫写著着還还價价經经週周減减寬宽' +
  '務务編编號号碼码標标題题內内項项稱称塊块組组屬属狀状態态當当實实際际負负責责執执賴赖關关係系條条優优級级驗验' +
  '準准據据後后時时間间備备註注說说開开辦办處处進进發发確确認认審审評评併并過过暫暂緩缓擱搁戶户領领無无沒没測测' +
  '試试風风險险圖图變变記记錄录總总計计匯汇彙汇數数階阶義义應应對对響响決决問问結结閉闭廢废棄弃線线佈布劃划規规' +
  '隊队啟启動动復复複复覆复掛挂遲迟續续詳详細细節节點点員员類类別别產产輸输緊紧體体機机會会議议歷历誌志單单與与' +
  '於于並并長长這这個个將将來来錯错誤误敗败銷销終终凍冻滯滞礙碍聯联調调設设繫系擔担範范圍围區区統统層层檔档簡简' +
  '況况現现為为從从屆届則则舊旧補补檢检僅仅畢毕歸归預预達达緒绪須须齊齐順顺選选獲获參参釋释業业陣阵戰战術术資资' +
  '訊讯適适譯译換换頭头慮虑視视籤签簽签環环證证構构庫库幹干擋挡轉转隨随輪轮誰谁嗎吗麼么牽牵驟骤刪删衝冲鎖锁創创擺摆遺遗饋馈穩稳鍵键報报';

const simplified = lazy(() => new Map(PAIRS.match(/../g)?.map((pair) => [pair.charAt(0), pair.charAt(1)])));

/** Text as it is compared: ASCII forms for full-width ones, lower case, Simplified characters, no emoji selectors. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return toSimplified(plainForms(text).toLowerCase());
}

/** Full-width letters, digits, punctuation and spaces as their ASCII forms, and no invisible characters. */
export function plainForms(text: string): string {
  return text
    .replace(/[\uFF01-\uFF5E]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u00A0\u2002-\u200A\u202F\u3000]/g, ' ')
    .replace(/[\u2010\u2011\u2212]/g, '-')
    .replace(/[\u200B\u200E\u200F\u2060\uFEFF\u00AD]|\uFE0E|\uFE0F/g, '');
}

/** A word as the vocabulary holds it: folded, with nothing but its letters and digits. */
export function wordKey(text: string): string {
  return fold(text).replace(/[^a-z\d\u00C0-\u00D6\u00D8-\u024F\u0370-\u1FFF\u3040-\uD7FF]/g, '');
}

/** The keys of each language's part of a text such as "完成 Done". */
export function keysByScript(text: string): string[] {
  return wordKey(text).match(/[a-z]+|[^a-z]+/g) ?? [];
}

export function hasChinese(text: string): boolean {
  return /[\u3400-\u9FFF]/.test(text);
}

export function isTraditional(text: string): boolean {
  return toSimplified(text) !== text;
}

function toSimplified(text: string): string {
  return text.replace(/[\u3400-\u9FFF]/g, (character) => simplified().get(character) ?? character);
}
