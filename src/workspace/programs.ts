import { existsSync } from 'node:fs';
import path from 'node:path';
import { ReinsError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import type { Environment } from '../settings/device';

/** The folders in which programs are sought, in order. Windows spells the variable `Path`. */
export function searchPath(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? '').split(path.delimiter).filter((folder) => folder !== '');
}

/** The program's full path, `.cmd` and `.exe` files included on Windows. */
export async function findProgram(name: string, env: Environment): Promise<string | undefined> {
  const { default: which } = await import('which');
  // `which` takes an empty path to mean this process's own.
  const folders = searchPath(env).join(path.delimiter) || path.delimiter;
  return (await which(name, { path: folders, pathExt: env.PATHEXT, nothrow: true })) ?? undefined;
}

export function missingProgram(name: string, env: Environment): ReinsError {
  const folders = searchPath(env).join(path.delimiter);
  return new ReinsError(
    phrase(`The program "${name}" was not found in ${folders}.`, `在 ${folders} 里找不到程序 "${name}"。`),
    phrase(
      'Install it, or add its folder to the device setting REINS_PATH.',
      '请安装它，或把它所在的文件夹加入设备设置 REINS_PATH。',
    ),
  );
}

/** Why a program did not start. Node gives the same code for a missing program and a missing folder to run it in. */
export function startFailure(error: NodeJS.ErrnoException, program: string, cwd: string, env: Environment): Error {
  if (error.code !== 'ENOENT') return error;
  if (existsSync(cwd)) return missingProgram(program, env);
  return new ReinsError(phrase(`The folder ${cwd} does not exist.`, `文件夹 ${cwd} 不存在。`));
}
