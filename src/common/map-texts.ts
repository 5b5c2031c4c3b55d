/** A copy of plain JSON with each string in it replaced. */
export function mapTexts<Json>(value: Json, map: (text: string) => string): Json {
  const mapped = JSON.stringify(value, (_name, field: unknown) => (typeof field === 'string' ? map(field) : field));
  return JSON.parse(mapped) as Json;
}
