import { stat } from 'node:fs/promises';
import { unlessMissing } from '../common/missing';

export async function exists(file: string): Promise<boolean> {
  return (await unlessMissing(stat(file))) !== undefined;
}
