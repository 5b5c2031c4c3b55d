import path from 'node:path';
import type { Command } from 'commander';
import { applySetup, proposeSetup, type SetupProposal } from '../../engine/setup/init';
import { NEW_HEADERS } from '../../ledger/vocabulary/headers';
import { confirm, isInteractive } from '../ask';
import { host, language, print, say, type OutputOptions } from '../terminal';

interface InitOptions extends OutputOptions {
  readonly ledger?: string;
}

export function define(command: Command): void {
  command
    .description(
      say(
        'find or make the ledger, detect the gates, and write docs/reins.md',
        '找到或新建台账，检测门禁，写入 docs/reins.md',
      ),
    )
    .option(
      '--ledger <file>',
      say('the note that holds, or is to hold, the task table', '任务表所在（或将要写入）的笔记'),
    )
    .action(async (options: InitOptions) => {
      const proposal = await proposeSetup(host, { language, ledger: options.ledger });
      const columns = isInteractive(options) && (await wantsColumns(proposal)) ? proposal.missingColumns : [];
      await applySetup(host, proposal, columns);
      const done = { ...proposal, missingColumns: columns.length > 0 ? [] : proposal.missingColumns };
      print(options, done, () => [...ledgerLines(done), ...settingsLines(done), '', nextStep(done)]);
    });
}

async function wantsColumns(proposal: SetupProposal): Promise<boolean> {
  if (proposal.missingColumns.length === 0) return false;
  const headers = proposal.missingColumns.map((column) => NEW_HEADERS[column][proposal.language === 'zh' ? 1 : 0]);
  const file = shown(proposal.ledgerFile);
  return confirm(
    say(
      `These columns would help an agent: ${headers.join(', ')}. Add them to ${file}?`,
      `这些列对 Agent 有帮助：${headers.join('、')}。要添加到 ${file} 吗？`,
    ),
  );
}

function ledgerLines({ ledgerFile, tasks, otherLedgers, missingColumns }: SetupProposal): string[] {
  const file = shown(ledgerFile);
  if (tasks === undefined) return [say(`Made the ledger ${file}.`, `已新建台账 ${file}。`)];
  const others = otherLedgers.map(shown).join(', ');
  const advice = `reins columns ${missingColumns.join(' ')}`;
  return [
    say(`The ledger is ${file} (${tasks} ${tasks === 1 ? 'task' : 'tasks'}).`, `台账是 ${file}（${tasks} 个任务）。`),
    others &&
      say(
        `  To use another, change "ledger" in reins.md: ${others}`,
        `  若要改用其他任务表，请修改 reins.md 的 "ledger"：${others}`,
      ),
    missingColumns.length > 0
      ? say(`  More columns would help an agent: ${advice}`, `  这些列对 Agent 有帮助：${advice}`)
      : '',
  ].filter(Boolean);
}

function settingsLines({ settingsFile, keepsSettings, setup, gates, uncommitted }: SetupProposal): string[] {
  const file = shown(settingsFile);
  const found = Object.entries(gates).map(([name, { run, cwd }]) => `  ${name}: ${run}${cwd ? ` (${cwd})` : ''}`);
  const commands = [...(setup ? [`  setup: ${setup}`] : []), ...found];
  if (keepsSettings) {
    const kept = say(`${file} is there already, and was left as it is.`, `${file} 已存在，未作改动。`);
    return found.length > 0
      ? [kept, say('For comparison, Reins detects:', '供对照，Reins 检测到的是：'), ...commands]
      : [kept];
  }
  const noGate = say(
    'No test command was found. Until you add one under "gates", every change waits for you.',
    '没有找到测试命令。在 "gates" 下添加之前，每次改动都要等你确认。',
  );
  const commitFirst = say(
    'Commit your project first: gates see only what is committed.',
    '请先提交你的项目：门禁只能看到已提交的内容。',
  );
  return [
    say(`Wrote ${file}.`, `已写入 ${file}。`),
    ...commands,
    ...(found.length === 0 ? [noGate] : []),
    ...(uncommitted ? [commitFirst] : []),
  ];
}

function nextStep({ tasks }: SetupProposal): string {
  return tasks
    ? say(
        'Next: "reins doctor --trust" tries the commands, and "reins run" dispatches.',
        '下一步："reins doctor --trust" 试运行这些命令，"reins run" 派发任务。',
      )
    : say(
        'Next: "reins doctor --trust" tries the commands, and "reins add TITLE" adds a task.',
        '下一步："reins doctor --trust" 试运行这些命令，"reins add 标题" 添加任务。',
      );
}

function shown(file: string): string {
  return path.relative(host.cwd, file);
}
