/** The object at a path of keys in parsed JSON or TOML; an empty one where there is none. */
export function fieldsAt(value: unknown, ...keys: string[]): Readonly<Record<string, unknown>> {
  const fields = (typeof value === 'object' && value !== null ? value : {}) as Record<string, unknown>;
  const [key, ...rest] = keys;
  return key === undefined ? fields : fieldsAt(fields[key], ...rest);
}
