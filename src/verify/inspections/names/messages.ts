import { phrase, type Phrase } from '../../../i18n/phrase';
import { quote } from '../rule';

export function undefinedName(name: string): Phrase {
  return phrase(
    `${quote(name)} is not defined or imported. Define it, import it, or use what exists.`,
    `${quote(name)} 既没有定义也没有导入。请定义或导入它，或改用已有的名称。`,
  );
}

export function missingModule(specifier: string): Phrase {
  return phrase(
    `There is no module ${quote(specifier)}. Create it, or correct the import.`,
    `模块 ${quote(specifier)} 不存在。请创建它，或改正导入路径。`,
  );
}

export function missingExport(name: string, path: string): Phrase {
  return phrase(
    `${path} does not provide ${quote(name)}. Add it there, or use what exists.`,
    `${path} 没有提供 ${quote(name)}。请在那里添加，或改用已有的名称。`,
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
    `${quote(owner)} has no member ${quote(name)}. Use what exists, or add it.`,
    `${quote(owner)} 没有 ${quote(name)} 这个成员。请改用已有的成员，或添加它。`,
  );
}

export function missingParameter(name: string, callee: string): Phrase {
  return phrase(
    `${quote(callee)} has no parameter ${quote(name)}. Add it there, or leave it out.`,
    `${quote(callee)} 没有 ${quote(name)} 这个参数。请在那里添加，或不要传入它。`,
  );
}
