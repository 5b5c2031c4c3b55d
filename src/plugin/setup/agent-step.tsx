import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BackEnd } from '../../settings/device';
import type { DeviceStorage } from '../app/preferences';
import type { DeviceView, Engine } from '../port/engine';
import { Buttons, TextField } from '../ui/fields';
import { useQuery, useWork } from '../ui/hooks';
import { Badge, Loaded, Section } from '../ui/parts';
import { say } from '../ui/words';
import { BACK_END_WORDS, KEY_HINT } from './back-ends';
import { DEVICE_FIELDS } from './device-fields';

interface Props {
  readonly engine: Pick<Engine, 'deviceSettings' | 'changeDeviceSettings' | 'availableBackEnds'>;
  readonly storage: Pick<DeviceStorage, 'apiKey'>;
  readonly next: () => void;
}

export function AgentStep(props: Props): VNode {
  const { engine } = props;
  const query = useQuery(() => Promise.all([engine.deviceSettings(), engine.availableBackEnds()]), []);
  return (
    <Loaded query={query}>
      {([device, available]) => <AgentForm device={device} available={available} {...props} />}
    </Loaded>
  );
}

interface FormProps extends Props {
  readonly device: DeviceView;
  readonly available: readonly BackEnd[];
}

function AgentForm({ engine, storage, next, device, available }: FormProps): VNode {
  const { values, variables } = device;
  const [agent, setAgent] = useState(values.agent ?? available[0] ?? 'api');
  const [key, setKey] = useState(storage.apiKey);
  const [baseUrl, setBaseUrl] = useState(values.baseUrl ?? '');
  const [agentCommand, setAgentCommand] = useState(values.agentCommand ?? '');
  const work = useWork();

  const submit = (): void =>
    work.start(async () => {
      const entered = Object.entries({ agent, baseUrl: baseUrl.trim(), agentCommand: agentCommand.trim() });
      await engine.changeDeviceSettings(Object.fromEntries(entered.filter(([name]) => !(name in variables))));
      if (key !== storage.apiKey) storage.apiKey = key;
      next();
    });

  return (
    <>
      <Section title={say('Who does the work?', '由谁来干活？')}>
        {Object.entries(BACK_END_WORDS).map(([backEnd, { name, about }]) => (
          <label key={backEnd} class="reins-choice">
            <input
              type="radio"
              name="reins-back-end"
              checked={backEnd === agent}
              disabled={variables.agent !== undefined}
              onChange={() => setAgent(backEnd as BackEnd)}
            />
            <span>
              {say(name)}{' '}
              {available.includes(backEnd as BackEnd) && <Badge tone="good">{say('Found', '已找到')}</Badge>}
              <small>{say(about)}</small>
            </span>
          </label>
        ))}
      </Section>
      {agent === 'api' && (
        <>
          <TextField
            kind="password"
            label={say('Key', '密钥')}
            hint={say(KEY_HINT)}
            value={key}
            onChange={setKey}
            onSubmit={submit}
          />
          <TextField
            label={say(DEVICE_FIELDS.baseUrl.name)}
            placeholder={DEVICE_FIELDS.baseUrl.example}
            value={baseUrl}
            onChange={setBaseUrl}
            onSubmit={submit}
          />
        </>
      )}
      {agent === 'command' && (
        <TextField
          label={say(DEVICE_FIELDS.agentCommand.name)}
          hint={say(DEVICE_FIELDS.agentCommand.about)}
          value={agentCommand}
          onChange={setAgentCommand}
          onSubmit={submit}
        />
      )}
      <Buttons label={say('Continue', '继续')} work={work} onSubmit={submit}>
        {Object.keys(variables).length > 0 &&
          say(
            `The environment decides: ${Object.values(variables).join(', ')}`,
            `以环境变量为准：${Object.values(variables).join('、')}`,
          )}
      </Buttons>
    </>
  );
}
