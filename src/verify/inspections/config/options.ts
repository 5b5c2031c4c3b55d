// The long options of the commands that run checks.
import { wordsOf } from '../../../syntax/tokens';
import type { Mark, Placed } from '../rule';
import type { Line, Version } from '../version';
import { optionLines } from './checkers';
import type { Setting } from './settings';

export interface Option extends Mark, Line {
  /** In lower-case words. */
  readonly name: string;
  readonly value: string;
}

const LONG_OPTION = /(?<![\w-])(?:--|-D(?=\w+[.A-Z]))([a-zA-Z][\w.-]*)(?:(?:=| (?![-&|;]))["'\\]*([^\s"'\\]+))?/g;

export function options(version: Version): Option[] {
  return optionLines(version).flatMap((line) =>
    [...line.text.matchAll(LONG_OPTION)].map(([, written = '', value = '']) => {
      const name = wordsOf(written);
      return { ...line, key: name, name, value };
    }),
  );
}

/** Whether a setting tells a checker what an option of its command did. */
export function amountsTo(setting: Placed<Setting>, { name, value, text }: Option): boolean {
  const isSame = /^true$/i.test(setting.value) ? value !== 'false' : value.split(',').includes(setting.value);
  const programs = text.match(/(?<![\w-])[a-z]{3,}\w*(?= )/g) ?? [];
  const place = `${setting.file} ${setting.section}`;
  return setting.name === name && isSame && programs.some((program) => place.includes(program));
}
