import * as z from 'zod/mini';

export type CheckedReport<Report> =
  { readonly kind: 'reported'; readonly report: Report } | { readonly kind: 'invalid'; readonly problem: string };

/** The report, or a sentence for the agent that names each field at fault. */
export function checkReport<Report>(schema: z.ZodMiniType<Report>, value: unknown): CheckedReport<Report> {
  // Models often write null for a field that they leave out.
  const withoutNulls: unknown = JSON.parse(JSON.stringify(value ?? {}, (_key, field: unknown) => field ?? undefined));
  const result = schema.safeParse(withoutNulls);
  return result.success
    ? { kind: 'reported', report: result.data }
    : { kind: 'invalid', problem: describeIssues(result.error) };
}

/** From JSON, which a model may have put in a code fence. */
export function checkReportText<Report>(schema: z.ZodMiniType<Report>, text: string): CheckedReport<Report> {
  let value: unknown;
  try {
    value = JSON.parse(/^```(?:json)?\s*$(.*)^```/ms.exec(text)?.[1] ?? text.trim());
  } catch {
    return { kind: 'invalid', problem: 'it is not JSON' };
  }
  return checkReport(schema, value);
}

export function describeIssues({ issues }: z.core.$ZodError): string {
  return issues.map((issue) => `${issue.path.join('.') || 'input'}: ${expectation(issue)}`).join('; ');
}

function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return `expected ${issue.expected}`;
  if (issue.code === 'invalid_value') return `expected one of ${issue.values.join(', ')}`;
  return issue.code === 'custom' ? issue.message : issue.code.replace('_', ' ');
}

/** The JSON Schema of what an agent should write, less the keywords that cost tokens and tell it nothing. */
export function reportSchema(schema: z.ZodMiniType): Record<string, unknown> {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      delete jsonSchema.default;
      delete jsonSchema.propertyNames;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return { type: 'object', ...rest };
}
