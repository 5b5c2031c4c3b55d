import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NewTask } from '../../ledger/task';
import { Buttons, Checkbox, TextField } from '../ui/fields';
import { useWork } from '../ui/hooks';
import { say } from '../ui/words';

export function AddDialog({ add, close }: { add: (task: NewTask) => Promise<void>; close: () => void }): VNode {
  const [title, setTitle] = useState('');
  const [description, setDescription] = useState('');
  const [acceptance, setAcceptance] = useState('');
  const [dependsOn, setDependsOn] = useState('');
  const [forAgent, setForAgent] = useState(true);
  const work = useWork();

  const submit = (): void => {
    if (title.trim() === '') return;
    const task: NewTask = {
      title: title.trim(),
      description: description.trim() || undefined,
      acceptance: acceptance.trim() || undefined,
      dependsOn: dependsOn
        .split(/[,，、;；]/)
        .map((id) => id.trim())
        .filter(Boolean),
      owner: forAgent ? 'agent' : 'person',
    };
    work.start(() => add(task).then(close));
  };

  return (
    <>
      <TextField label={say('Title', '标题')} value={title} onChange={setTitle} onSubmit={submit} focused />
      <TextField
        kind="lines"
        label={say('Description', '描述')}
        placeholder={say('Optional', '可选')}
        value={description}
        onChange={setDescription}
      />
      <TextField
        label={say('Done when', '验收标准')}
        placeholder={say('Optional', '可选')}
        value={acceptance}
        onChange={setAcceptance}
        onSubmit={submit}
      />
      <TextField
        label={say('Depends on', '依赖')}
        placeholder={say('Optional: task IDs, with commas between', '可选：任务编号，用逗号分隔')}
        value={dependsOn}
        onChange={setDependsOn}
        onSubmit={submit}
      />
      <Buttons label={say('Add', '添加')} work={work} disabled={title.trim() === ''} onSubmit={submit} onCancel={close}>
        <Checkbox checked={forAgent} onChange={setForAgent}>
          {say('For an agent', '交给 Agent')}
        </Checkbox>
      </Buttons>
    </>
  );
}
