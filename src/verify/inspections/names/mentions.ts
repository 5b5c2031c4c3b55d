// What the text alone says of a name, which is much quicker to ask than a syntax tree.
import { literally, wholeName } from '../../../common/patterns';

/** What follows one of several targets that are assigned at once: `, self.b) =`. */
const REST_OF_TARGETS = String.raw`([\w.,*\s]|#.*\n)*[)\]] =(?![=>])`;

/** Whether the code assigns or annotates a member of this name, on any object. */
export function writes(code: string, name: string): boolean {
  const member = `\\.${wholeName(name)}`;
  return new RegExp(
    `${member}[\\w., ]*(\\?\\?|\\|\\|)?=(?![=>])|${member}${REST_OF_TARGETS}|^\\s*self${member}:|\\b(as|for) self${member}`,
    'm',
  ).test(code);
}

/** Any mention counts but a read, such as `self.x` or `this.x()`. */
export function isDefinedIn(code: string, name: string): boolean {
  return new RegExp(`(?<!\\.)${wholeName(name)}`).test(code) || writes(code, name);
}

/** Whether a script declares and exports the name in one statement. */
export function plainlyExports(text: string, name: string): boolean {
  const declared = name === 'default' ? 'default' : `(?!default)([a-z]+\\*? ){1,3}${literally(name)}`;
  return new RegExp(`^export ${declared}(?![\\w$])`, 'm').test(text);
}

/** Whether a Python module imports, assigns or defines the name. */
export function mayBind(text: string, name: string): boolean {
  const word = wholeName(name);
  return new RegExp(`^(from \\S*[^\\s.] import [^]*${word}|${word} *=|(def|class) ${word})`, 'm').test(text);
}

/** Whether a file may give a class a member from outside: by assignment, by merging declarations, or by mixing it with another. */
export function addsTo(text: string, className: string, name: string): boolean {
  const word = wholeName(name);
  const owner = className && wholeName(className);
  const ways = [
    `(?<!\\b(self|this))\\.${word} *=(?![=>])`,
    `(setattr|defineProperty)\\(.*["']${word}["']`,
    `\\b(namespace ${owner}|declare (module|global)\\b)[^]*${word}`,
    `\\bclass [^\\s(]+\\((.*, *${owner}|${owner},)`,
  ];
  return ways.some((way) => new RegExp(way).test(text));
}

/** Whether a file has a method or a field of this name, in any class. */
export function definesMember(text: string, name: string): boolean {
  const word = wholeName(name);
  const modifiers = '((public|protected|private|static|readonly|async|get|abstract|def) )*';
  const declared = new RegExp(`^\\s*${modifiers}${word}\\??\\s*(\\(.*[{:(;]$|\\($|[:=<](?!=))|\\bdef ${word}`, 'm');
  return declared.test(text) || writes(text, name);
}
