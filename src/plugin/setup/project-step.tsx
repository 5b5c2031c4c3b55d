import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NEW_HEADERS } from '../../ledger/vocabulary/headers';
import type { DeviceStorage } from '../app/preferences';
import type { Engine, SetupProposal } from '../port/engine';
import { Buttons, Checkbox, TextField } from '../ui/fields';
import { useQuery, useWork } from '../ui/hooks';
import { Callout, Link, Section, Loading } from '../ui/parts';
import { appLanguage, say } from '../ui/words';

interface Props {
  readonly engine: Pick<Engine, 'proposeSetup' | 'applySetup'>;
  readonly storage: Pick<DeviceStorage, 'preferences' | 'prefer'>;
  readonly next: () => Promise<void>;
}

/** Nothing is written to the vault until the person goes on. */
export function ProjectStep({ engine, storage, next }: Props): VNode {
  const [wishes, setWishes] = useState<{ ledger?: string }>({});
  const [isChoosing, setChoosing] = useState(false);
  const { data: proposal, error } = useQuery(
    () => engine.proposeSetup({ ...wishes, language: appLanguage() }),
    [wishes],
  );

  if (error || isChoosing) {
    const choose = (repository: string): void => {
      storage.prefer({ repository: repository.trim() || undefined });
      setChoosing(false);
      setWishes({});
    };
    return (
      <RepositoryForm problem={error && say(error)} initial={storage.preferences.repository ?? ''} choose={choose} />
    );
  }
  if (!proposal) return <Loading>{say('Looking for the ledger and the tests…', '正在查找台账和测试…')}</Loading>;
  return (
    <>
      <Section title={say('Repository', '代码仓库')}>
        <p>
          <span class="reins-path">{proposal.root}</span>{' '}
          <Link onClick={() => setChoosing(true)}>{say('Change', '更改')}</Link>
        </p>
      </Section>
      <ProjectForm
        key={proposal.root + proposal.ledgerFile}
        proposal={proposal}
        chooseLedger={(ledger) => setWishes({ ledger })}
        apply={(...chosen) => engine.applySetup(...chosen).then(next)}
      />
    </>
  );
}

interface RepositoryProps {
  readonly problem?: string;
  readonly initial: string;
  readonly choose: (path: string) => void;
}

function RepositoryForm({ problem, initial, choose }: RepositoryProps): VNode {
  const [path, setPath] = useState(initial);
  return (
    <>
      {problem && <Callout tone="warning">{problem}</Callout>}
      <TextField
        label={say('The folder of your git repository', 'git 仓库所在的文件夹')}
        placeholder="~/code/my-project"
        hint={say('Kept on this device only.', '只保存在这台设备上。')}
        value={path}
        onChange={setPath}
        onSubmit={() => choose(path)}
        focused
      />
      <Buttons label={say('Continue', '继续')} onSubmit={() => choose(path)} />
    </>
  );
}

interface FormProps {
  readonly proposal: SetupProposal;
  readonly chooseLedger: (file: string) => void;
  readonly apply: (proposal: SetupProposal, addsColumns: boolean) => Promise<void>;
}

function ProjectForm({ proposal, chooseLedger, apply }: FormProps): VNode {
  const { tasks, ledgerFile, otherLedgers, missingColumns, keepsSettings } = proposal;
  const [addsColumns, setAddsColumns] = useState(false);
  const [test, setTest] = useState('');
  const work = useWork();
  const lacksGates = !keepsSettings && Object.keys(proposal.gates).length === 0;
  const submit = (): void =>
    work.start(() =>
      apply(test.trim() ? { ...proposal, gates: { test: { run: test.trim() } } } : proposal, addsColumns),
    );
  const shown = (file: string): string =>
    file.startsWith(proposal.root) ? file.slice(proposal.root.length + 1) : file;
  const columns = missingColumns
    .map((column) => say(NEW_HEADERS[column][0], NEW_HEADERS[column][1]))
    .join(say(', ', '、'));

  return (
    <>
      <Section title={say('Ledger', '台账')}>
        <p>
          <span class="reins-path">{shown(ledgerFile)}</span>{' '}
          <span class="reins-muted">
            {tasks === undefined
              ? say('will be made, since no task table was found', '没有找到任务表，将新建这篇笔记')
              : say(`${tasks} ${tasks === 1 ? 'task' : 'tasks'}`, `${tasks} 个任务`)}
          </span>
        </p>
        {otherLedgers.slice(0, 5).map((file) => (
          <Link key={file} onClick={() => chooseLedger(file)}>
            {say(`Use ${shown(file)} instead`, `改用 ${shown(file)}`)}
          </Link>
        ))}
        {columns && (
          <Checkbox checked={addsColumns} onChange={setAddsColumns}>
            {say(`Add the columns that help an agent most: ${columns}`, `添加对 Agent 最有帮助的列：${columns}`)}
          </Checkbox>
        )}
      </Section>
      {lacksGates && (
        <TextField
          label={say('No tests were found. Which command runs them?', '没有找到测试。用什么命令运行测试？')}
          placeholder="make test"
          hint={say('With none, every change waits for you.', '留空的话，每个改动都要等你确认。')}
          value={test}
          onChange={setTest}
          onSubmit={submit}
        />
      )}
      {proposal.uncommitted && (
        <Callout tone="warning">
          {say(
            'Commit your project first: agents and gates see only what is committed.',
            '请先提交项目：Agent 和门禁只能看到已提交的内容。',
          )}
        </Callout>
      )}
      <Buttons label={say('Continue', '继续')} work={work} onSubmit={submit}>
        {!keepsSettings && say(`Writes ${shown(proposal.settingsFile)}`, `将写入 ${shown(proposal.settingsFile)}`)}
      </Buttons>
    </>
  );
}
