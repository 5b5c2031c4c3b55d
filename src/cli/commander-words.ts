// Commander has its own words in English alone, and no table of them to replace.
import { language } from './terminal';

const CHINESE: readonly (readonly [RegExp, string])[] = [
  [/^Usage:$/, '用法：'],
  [/^Arguments:$/, '参数：'],
  [/^Options:$/, '选项：'],
  [/\(choices: /, '(可选：'],
  [/(\(|, )default: /, '$1默认：'],
  [/^error: unknown command ('.*')/, '错误：没有 $1 这个命令。'],
  [/^error: unknown option ('.*')/, '错误：没有 $1 这个选项。'],
  [/^error: missing required argument ('.*')/, '错误：缺少参数 $1。'],
  [/^error: required option ('.*') not specified/, '错误：缺少选项 $1。'],
  [/^error: option ('.*') argument missing/, '错误：选项 $1 需要一个值。'],
  [/^error: option ('.*?') argument ('.*') is invalid\. /s, '错误：选项 $1 的值 $2 无效。'],
  [
    /^error: too many arguments.* Expected (\d+) arguments? but got (\d+)\./,
    '错误：参数太多，应为 $1 个，实际有 $2 个。',
  ],
  [/Allowed choices are (.*)\./, '可用的值：$1。'],
  [/\(Did you mean (?:one of )?(.*)\?\)/, '（是不是想输入 $1？）'],
];

/** A title, an option's description or a usage error of Commander's, in the terminal's language. */
export function localised(text: string): string {
  if (language === 'en') return text;
  return CHINESE.reduce((result, [english, chinese]) => result.replace(english, chinese), text);
}
