import { phrase, type Phrase } from '../../../i18n/phrase';
import { quote } from '../rule';

export function undefinedName(name: string): Phrase {
  return phrase(
    `Reins finds no definition or import of ${quote(name)}. Define it, import it, or use what exists.`,
    `Reins 没有找到 ${quote(name)} 的定义或导入。请定义或导入它，或改用已有的名称。`,
  );
}

export function missingModule(specifier: string): Phrase {
  return phrase(
    `Reins finds no file for the module ${quote(specifier)}. Create it, or correct the import.`,
    `Reins 没有找到模块 ${quote(specifier)} 对应的文件。请创建它，或改正导入路径。`,
  );
}

export function missingExport(name: string, path: string): Phrase {
  return phrase(
    `Reins does not find ${quote(name)} in what ${path} provides. Add it there, or use what exists.`,
    `Reins 在 ${path} 提供的名称中没有找到 ${quote(name)}。请在那里添加，或改用已有的名称。`,
  );
}

export function undeclaredPackage(name: string, manifest: string): Phrase {
  return phrase(
    `${manifest} does not declare the package ${quote(name)}. Declare it, or do without it.`,
    `${manifest} 没有声明 ${quote(name)} 这个包。请声明它，或不要使用它。`,
  );
}

export function missingMember(name: string, owner: string): Phrase {
  return phrase(
    `Reins finds no member ${quote(name)} in ${quote(owner)}. Use what exists, or add it.`,
    `Reins 在 ${quote(owner)} 中没有找到成员 ${quote(name)}。请改用已有的成员，或添加它。`,
  );
}

export function missingParameter(name: string, callee: string): Phrase {
  return phrase(
    `The definition of ${quote(callee)} lists no parameter ${quote(name)}. Add it there, or leave it out.`,
    `${quote(callee)} 的定义中没有 ${quote(name)} 这个参数。请在那里添加，或不要传入它。`,
  );
}
