// Every prompt opens with one line that says whose conversation it is, for the model and for whoever reads along.

export function headedPrompt({ role, taskId, prompt }: { role: string; taskId: string; prompt: string }): string {
  return `Role: ${role}. Task: ${taskId}\n\n${prompt}`;
}

export function readHeading(text: string): { role: string; task: string } {
  const [, role = '', task = ''] = /^Role: (.+?)\. Task: (.*)$/m.exec(text) ?? [];
  return { role, task };
}
