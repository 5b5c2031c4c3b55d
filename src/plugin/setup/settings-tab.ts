import { PluginSettingTab, Setting, type App, type Plugin } from 'obsidian';
import { explain } from '../../i18n/errors';
import type { StoredDeviceSettings } from '../../settings/device';
import { launch } from '../app/notices';
import type { DeviceStorage } from '../app/preferences';
import type { Engine } from '../port/engine';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import { KEY_HINT } from './back-ends';
import { addChoice, addText } from './controls';
import { DEVICE_FIELDS, setByVariable } from './device-fields';

interface Services {
  readonly engine: Pick<Engine, 'deviceSettings' | 'changeDeviceSettings'>;
  readonly storage: DeviceStorage;
  readonly navigation: Pick<Navigation, 'openSetup' | 'openChecks'>;
  /** Finds the project anew. */
  readonly relocate: () => void;
}

interface Row {
  readonly name: string;
  readonly desc: string;
  readonly render: (setting: Setting) => void;
}

/** Nothing here is saved in the vault. */
export class SettingsTab extends PluginSettingTab {
  override icon = 'rocket';

  constructor(
    app: App,
    plugin: Plugin,
    private readonly services: Services,
  ) {
    super(app, plugin);
  }

  override getSettingDefinitions(): { type: 'group'; heading?: string; items: Row[] }[] {
    const device = (...keys: (keyof StoredDeviceSettings)[]): Row[] => keys.map((key) => this.deviceRow(key));
    const agents = [
      ...device('agent'),
      this.keyRow(),
      ...device('baseUrl', 'agentCommand', 'billing', 'models', 'roles'),
    ];
    return [
      { type: 'group', items: [this.projectRow(), this.repositoryRow(), this.askRow()] },
      { type: 'group', heading: 'Agent', items: agents },
      {
        type: 'group',
        heading: say('This device', '本机'),
        items: [...device('sandbox', 'path', 'queue'), this.homeRow()],
      },
    ];
  }

  /** From 1.13 on, Obsidian draws the definitions itself. */
  override display(): void {
    this.containerEl.empty();
    for (const { heading, items } of this.getSettingDefinitions()) {
      if (heading) new Setting(this.containerEl).setName(heading).setHeading();
      for (const { name, desc, render } of items) render(new Setting(this.containerEl).setName(name).setDesc(desc));
    }
  }

  private projectRow(): Row {
    const { openSetup, openChecks } = this.services.navigation;
    return {
      name: say('Project', '项目'),
      desc: say('Its ledger, gates and caps are in the note reins.md.', '台账、门禁和上限写在笔记 reins.md 里。'),
      render(setting) {
        setting.addButton((button) => button.setButtonText(say('Set up', '设置向导')).onClick(openSetup));
        setting.addButton((button) => button.setButtonText(say('Check', '检查')).onClick(openChecks));
      },
    };
  }

  private repositoryRow(): Row {
    const desc = say('Leave empty if the vault is inside the repository.', '如果笔记库就在代码仓库里，留空即可。');
    return this.folderRow('repository', say('Repository', '代码仓库'), desc);
  }

  private homeRow(): Row {
    const desc = say(
      'REINS_HOME: where settings, trust and worktrees are kept.',
      'REINS_HOME：保存设置、信任记录和工作树的位置。',
    );
    return this.folderRow('home', say('Data folder', '数据目录'), desc);
  }

  private folderRow(key: 'repository' | 'home', name: string, desc: string): Row {
    const { storage, relocate } = this.services;
    const save = (folder: string): void => {
      storage.prefer({ [key]: folder || undefined });
      relocate();
    };
    return {
      name,
      desc,
      render: (setting) => void addText(setting, name, save).setValue(storage.preferences[key] ?? ''),
    };
  }

  private askRow(): Row {
    const { storage } = this.services;
    const save = (asks: boolean): void => storage.prefer({ dispatchUnasked: !asks });
    return {
      name: say('Ask before dispatching', '派发前确认'),
      desc: say(
        'New commands, and rows that say too little, are always asked about.',
        '新的命令和过于简略的行总会询问。',
      ),
      render: (setting) =>
        void setting.addToggle((toggle) => toggle.setValue(!storage.preferences.dispatchUnasked).onChange(save)),
    };
  }

  private keyRow(): Row {
    const { storage } = this.services;
    const name = say('API key', 'API 密钥');
    const render = (setting: Setting): void => {
      addText(setting, name, (key) => (storage.apiKey = key)).setValue(storage.apiKey).inputEl.type = 'password';
    };
    return { name, desc: say(KEY_HINT), render };
  }

  private deviceRow(key: keyof StoredDeviceSettings): Row {
    const { engine } = this.services;
    const { options, example = '', ...words } = DEVICE_FIELDS[key];
    const [name, desc] = [say(words.name), say(words.about)];
    const render = (setting: Setting): void => {
      const save = (value: string): void => {
        engine.changeDeviceSettings({ [key]: value }).then(
          () => setting.setDesc(desc).descEl.toggleClass('mod-warning', false),
          (error: unknown) => setting.setDesc(say(explain(error))).descEl.toggleClass('mod-warning', true),
        );
      };
      const control = options
        ? addChoice(setting, name, options, save)
        : addText(setting, name, save).setPlaceholder(example);
      launch(async () => {
        const { values, variables } = await engine.deviceSettings();
        const [value = '', variable] = [values[key], variables[key]];
        control.setValue(options && !(value in options) ? '' : value);
        if (!variable) return;
        control.setDisabled(true);
        setting.setDesc(say(setByVariable(variable)));
      });
    };
    return { name, desc, render };
  }
}
