export class PluginSettingTab {
  containerEl = Object.assign(document.createElement('div'), { className: 'vertical-tab-content' });

  constructor(app) {
    this.app = app;
  }
}

export class Setting {
  constructor(container) {
    this.settingEl = container.createDiv({ cls: 'setting-item' });
    const info = this.settingEl.createDiv({ cls: 'setting-item-info' });
    this.nameEl = info.createDiv({ cls: 'setting-item-name' });
    this.descEl = info.createDiv({ cls: 'setting-item-description' });
    this.controlEl = this.settingEl.createDiv({ cls: 'setting-item-control' });
  }

  setName(text) {
    this.nameEl.textContent = text;
    return this;
  }

  setDesc(text) {
    this.descEl.textContent = text;
    return this;
  }

  setHeading() {
    this.settingEl.addClass('setting-item-heading');
    return this;
  }

  addToggle(build) {
    build(new Control(this.controlEl.createEl('input', { type: 'checkbox' }), 'checked'));
    return this;
  }

  addButton(build) {
    const element = this.controlEl.createEl('button');
    const button = {
      setButtonText: (text) => ((element.textContent = text), button),
      onClick: (callback) => (element.addEventListener('click', callback), button),
    };
    build(button);
    return this;
  }
}

class Control {
  constructor(element, property = 'value') {
    this.element = element;
    this.property = property;
  }

  setValue(value) {
    this.element[this.property] = value;
    return this;
  }

  setDisabled(disabled) {
    this.element.disabled = disabled;
    return this;
  }

  onChange(callback) {
    this.element.addEventListener('input', () => callback(this.element[this.property]));
    return this;
  }
}

export class TextComponent extends Control {
  inputEl = this.element;

  constructor(container) {
    super(container.createEl('input', { type: 'text' }));
  }

  setPlaceholder(text) {
    this.inputEl.placeholder = text;
    return this;
  }
}

export class DropdownComponent extends Control {
  selectEl = this.element;

  constructor(container) {
    super(container.createEl('select', { cls: 'dropdown' }));
  }

  addOption(value, text) {
    this.selectEl.createEl('option', { text }).value = value;
    return this;
  }
}
