import * as z from 'zod/mini';
import { InputError } from '../i18n/errors';
import { phrase } from '../i18n/phrase';
import { BACK_ENDS, VARIABLES } from './device';

const storedSchema = z.object({
  /** Unset, Reins picks what is available. */
  agent: z.optional(z.enum(BACK_ENDS)),
  agentCommand: z.optional(z.string()),
  baseUrl: z.optional(z.url()),
  sandbox: z.optional(z.enum(['on', 'off'])),
  queue: z.optional(z.string()),
  /** `key` lets Claude Code and Codex bill an API key instead of their own login. */
  billing: z.optional(z.enum(['login', 'key'])),
  /** Models by tier, such as `mid=deepseek-chat,top=deepseek-reasoner`, or one model for all. */
  models: z.optional(z.string()),
  /** Back ends and models by role, such as `evaluator=codex,planner=api:claude-opus-5-6`. */
  roles: z.optional(z.string()),
  /** Folders to search for programs before PATH. */
  path: z.optional(z.string()),
});

/** What `device.json` holds. It never holds a key. */
export type StoredDeviceSettings = z.output<typeof storedSchema>;

export function validated(settings: unknown): StoredDeviceSettings {
  const result = storedSchema.safeParse(settings);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const name = VARIABLES[issue?.path[0] as keyof StoredDeviceSettings];
  const choices = issue?.code === 'invalid_value' ? issue.values.join(', ') : undefined;
  throw new InputError(
    phrase(`The device setting ${name} is not valid.`, `设备设置 ${name} 无效。`),
    choices ? phrase(`Use one of: ${choices}.`, `可用的值：${choices}。`) : undefined,
  );
}
