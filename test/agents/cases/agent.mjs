// A small agent program for the `command` back end. It asks a Messages API what to do, and prints what goes wrong.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const { ANTHROPIC_BASE_URL, REINS_REPORT } = process.env;
const messages = [{ role: 'user', content: readFileSync(0, 'utf8') }];

const tools = {
  write: ({ path, text }) => writeFileSync(path, text) ?? 'Written.',
  run: ({ argv: [program, ...args] }) => spawnSync(program, args, { encoding: 'utf8' }).stdout,
  finish(report) {
    writeFileSync(REINS_REPORT, JSON.stringify(report));
    process.exit(0);
  },
};

for (;;) {
  const response = await fetch(`${ANTHROPIC_BASE_URL}/v1/messages`, {
    method: 'POST',
    body: JSON.stringify({ messages }),
  });
  const text = await response.text();
  if (!response.ok) console.log(`API Error: ${response.status} ${text}`);

  const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  const call = events.find((event) => event.content_block?.type === 'tool_use')?.content_block;
  if (!call) break;
  const input = JSON.parse(events.find((event) => event.delta?.partial_json).delta.partial_json);
  const result = { type: 'tool_result', tool_use_id: call.id, content: tools[call.name](input) };
  console.log(result.content);
  messages.push({ role: 'assistant', content: [{ ...call, input }] }, { role: 'user', content: [result] });
}
