import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BackEnd } from '../../settings/device';
import type { DeviceStorage } from '../app/preferences';
import type { DeviceView, Engine } from '../port/engine';
import { Buttons, TextField, type TextFieldProps } from '../ui/fields';
import { useQuery, useWork } from '../ui/hooks';
import { Badge, Loaded, Section } from '../ui/parts';
import { say } from '../ui/words';
import { BACK_END_WORDS, KEY_HINT } from './back-ends';
import { DEVICE_FIELDS, setByVariable } from './device-fields';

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
  const hasKeyInEnvironment = available.includes('api') && storage.apiKey === '';

  const submit = (): void =>
    work.start(async () => {
      const entered = Object.entries({ agent, baseUrl: baseUrl.trim(), agentCommand: agentCommand.trim() });
      await engine.changeDeviceSettings(Object.fromEntries(entered.filter(([name]) => !(name in variables))));
      if (key !== storage.apiKey) storage.apiKey = key;
      next();
    });
  const field = (setting: 'baseUrl' | 'agentCommand'): Omit<TextFieldProps, 'value' | 'onChange'> => {
    const { name, about, example } = DEVICE_FIELDS[setting];
    const variable = variables[setting];
    const hint = say(variable ? setByVariable(variable) : about);
    return { label: say(name), placeholder: example, hint, disabled: variable !== undefined, onSubmit: submit };
  };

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
        {variables.agent && <small>{say(setByVariable(variables.agent))}</small>}
      </Section>
      {agent === 'api' && (
        <>
          <TextField
            kind="password"
            label={say('Key', '密钥')}
            placeholder={
              hasKeyInEnvironment
                ? say('Leave empty to use ANTHROPIC_API_KEY', '留空则使用 ANTHROPIC_API_KEY')
                : undefined
            }
            hint={say(KEY_HINT)}
            value={key}
            onChange={setKey}
            onSubmit={submit}
          />
          <TextField {...field('baseUrl')} value={baseUrl} onChange={setBaseUrl} />
        </>
      )}
      {agent === 'command' && <TextField {...field('agentCommand')} value={agentCommand} onChange={setAgentCommand} />}
      <Buttons label={say('Continue', '继续')} work={work} onSubmit={submit} />
    </>
  );
}
