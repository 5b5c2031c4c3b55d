import { setIcon } from './controls';
import { Component } from './events';

export { Component, debounce } from './events';

export class Plugin extends Component {
  constructor(app, manifest) {
    super();
    this.app = app;
    this.manifest = manifest;
  }

  addRibbonIcon(icon, title, callback) {
    const button = this.addTo('.workspace-ribbon', 'clickable-icon side-dock-ribbon-action');
    button.setAttribute('aria-label', title);
    button.addEventListener('click', callback);
    setIcon(button, icon);
    return button;
  }

  addStatusBarItem() {
    return this.addTo('.status-bar', 'status-bar-item');
  }

  addCommand(command) {
    this.app.commands.set(command.id, command);
  }

  addSettingTab(tab) {
    this.app.settingTab = tab;
  }

  registerView(type, create) {
    this.app.viewTypes.set(type, create);
  }

  registerMarkdownPostProcessor(processor) {
    this.app.postProcessors.push(processor);
  }

  registerEditorExtension(extension) {
    this.app.editorExtensions.push(extension);
  }

  registerEditorSuggest(suggest) {
    this.app.suggests.push(suggest);
  }

  addTo(selector, cls) {
    const element = document.querySelector(selector).createDiv({ cls });
    this.register(() => element.remove());
    return element;
  }
}
