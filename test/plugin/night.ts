// A night's work in a small shop's repository, in either language: what the review's tests and screenshots show.
import { finish, makeProject, PASS, writes } from '../support/project';

const CART = `export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.price * line.count, 0);
}

export function total(lines, shipping) {
  return subtotal(lines) + shipping;
}
`;
const CART_TEST = `import assert from 'node:assert';
import test from 'node:test';
import { total } from '../src/cart.js';

test('adds shipping to the total', () => {
  assert.equal(total([{ price: 40, count: 3 }], 8), 128);
});
`;
const FREE_SHIPPING = CART.replace(
  'return subtotal(lines) + shipping;',
  'const goods = subtotal(lines);\n  return goods >= 100 ? goods : goods + shipping;',
);

const WORDS = {
  en: {
    headers: ['ID', 'Task', 'Status', 'Owner', 'Depends on', 'Updated'],
    heading: 'Shop backlog',
    statuses: ['Done', 'To do'],
    titles: [
      'Show prices with two decimals',
      'Export orders as a CSV file',
      'Search products by name or code',
      'Free shipping on orders over $100',
      'Show the shipping fee at checkout',
      'Send a receipt for each order',
      'Let customers return an order',
      'Cache the product list for a minute',
    ],
    summaries: {
      T2: 'Orders export as CSV, with quoted fields and a header row.',
      T3: 'Search matches names and codes, ignoring case.',
      T4: 'Orders of $100 or more now ship free.',
    },
    question:
      'Should a return refund the shipping fee as well? I suggest refunding it only when the whole order comes back.',
    remark: { problem: 'The threshold is a bare number.', fix: 'Name it, so that checkout can show it.' },
    decision: {
      title: 'Export orders as CSV, not XLSX',
      context: 'Accountants open exports in a spreadsheet.',
      decision: 'Write plain CSV.',
      consequences: 'No formatting.',
    },
    pitfall: {
      title: 'Commas in addresses shift CSV columns',
      symptom: 'Columns shift.',
      cause: 'Fields were not quoted.',
      fix: 'Quote every field.',
    },
  },
  zh: {
    headers: ['任务ID', '任务', '状态', '负责人', '依赖', '最后更新'],
    heading: '商城项目台账',
    statuses: ['已完成', '待办'],
    titles: [
      '价格统一保留两位小数',
      '把订单导出为 CSV 文件',
      '按名称或编码搜索商品',
      '订单满 100 元免运费',
      '结算页显示运费明细',
      '每笔订单发送电子收据',
      '支持顾客自助申请退货',
      '商品列表缓存一分钟',
    ],
    summaries: {
      T2: '订单可导出为 CSV，字段加引号，带表头。',
      T3: '搜索同时匹配名称和编码，不区分大小写。',
      T4: '满 100 元的订单不再收取运费。',
    },
    question: '退货时运费要一并退还吗？建议只在整单退回时退运费。',
    remark: { problem: '免运费门槛是一个裸数字。', fix: '请定义成常量，结算页也要用到。' },
    decision: {
      title: '订单导出用 CSV 而不是 XLSX',
      context: '财务用表格软件打开导出文件。',
      decision: '输出纯 CSV。',
      consequences: '没有样式。',
    },
    pitfall: {
      title: '地址里的逗号会让 CSV 错列',
      symptom: '列错位。',
      cause: '字段没有加引号。',
      fix: '每个字段都加引号。',
    },
  },
};

const NEEDS = { T5: 'T4', T6: 'T5' };

/** Once it has run: T2 and T3 have landed, T4 is held and blocks T5 and T6, T7 asks a question and T8 has failed. */
export function makeNight(language = 'en', { beforeReply = undefined } = {}) {
  const { headers, heading, statuses, titles, summaries, question, remark, decision, pitfall } = WORDS[language];
  const rows = titles.map((title, index) => [
    `T${index + 1}`,
    title,
    statuses[Math.min(index, 1)],
    'Agent',
    NEEDS[`T${index + 1}`] ?? '',
    '2024-03-16',
  ]);
  const table = [headers, headers.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');

  const work = {
    T2: [
      {
        'src/export.js':
          "export const toCsv = (rows) => rows.map((row) => row.map(JSON.stringify).join()).join('\\n');\n",
      },
      { decisions: [decision], pitfalls: [{ ...pitfall, files: ['src/export.js'] }] },
    ],
    T3: [
      {
        'src/search.js': 'export const matches = (name, query) => name.toLowerCase().includes(query.toLowerCase());\n',
      },
    ],
    T4: [{ 'src/cart.js': FREE_SHIPPING, 'test/cart.test.js': CART_TEST.replace('128', '120') }],
    T8: [{ 'src/cart.js': CART.replace('+ shipping', '- shipping') }],
  };
  const generate = ({ task, turn, conversation }) => {
    if (task === 'T7' && conversation === 1) return finish({ status: 'blocked', summary: '', question });
    const [files = { [`src/${task}.txt`]: `${task}\n` }, report] = work[task] ?? [];
    return writes(turn, files, { summary: summaries[task] ?? 'Done.', ...report });
  };
  const findings = [{ severity: 'P3', file: 'src/cart.js', line: 7, quote: 'goods >= 100', ...remark }];
  const usage = ({ turn }) => ({ input_tokens: 21_000 + 9000 * turn, output_tokens: 1400 });

  return makeProject({
    ledger: `# ${heading}\n\n${table}`,
    files: { 'package.json': '{ "type": "module" }\n', 'src/cart.js': CART, 'test/cart.test.js': CART_TEST },
    settings: { gates: { test: 'node test/cart.test.js' } },
    generator: async (turn) => (await beforeReply?.(turn), { ...generate(turn), usage: usage(turn) }),
    evaluator: (turn) => ({
      ...(turn.task === 'T4' ? finish({ findings, verdict: 'pass' }) : PASS),
      usage: usage(turn),
    }),
  });
}
