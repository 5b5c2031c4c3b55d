import { phrase, verbatim, type Phrase } from '../../i18n/phrase';
import type { BackEnd } from '../../settings/device';

export const BACK_END_WORDS: Record<BackEnd, { name: Phrase; about: Phrase }> = {
  'claude-code': {
    name: verbatim('Claude Code'),
    about: phrase('The installed program, with your login.', '使用已安装的程序和你的登录。'),
  },
  codex: {
    name: verbatim('Codex'),
    about: phrase('The installed program, with your login.', '使用已安装的程序和你的登录。'),
  },
  api: {
    name: phrase('API key', 'API 密钥'),
    about: phrase(
      'Anthropic, or a compatible endpoint such as DeepSeek, Kimi or GLM.',
      'Anthropic，或 DeepSeek、Kimi、GLM 等兼容接口。',
    ),
  },
  command: {
    name: phrase('A command', '自定义命令'),
    about: phrase('Any agent program that reads its prompt from stdin.', '任何从标准输入读取提示词的 Agent 程序。'),
  },
};

export const KEY_HINT = phrase(
  "Kept in Obsidian's secret storage, never in the vault.",
  '保存在 Obsidian 的密钥存储中，不会写入笔记库。',
);
