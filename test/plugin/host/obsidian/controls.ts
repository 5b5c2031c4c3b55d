import { createElement, icons } from 'lucide';

export function getLanguage() {
  return document.documentElement.lang;
}

export function setIcon(element, name) {
  const icon = icons[name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase())];
  if (!icon) throw new Error(`Lucide has no icon called ${name}`);
  element.replaceChildren(createElement(icon, { class: `svg-icon lucide-${name}` }));
}

export class Notice {
  constructor(message, durationMs = 5000) {
    this.containerEl = document.querySelector('.notice-container').createDiv({ cls: 'notice' });
    this.messageEl = this.containerEl.createDiv({ cls: 'notice-message', text: message });
    this.containerEl.addEventListener('click', () => this.hide());
    if (durationMs > 0) setTimeout(() => this.hide(), durationMs);
  }

  hide() {
    this.containerEl.remove();
  }
}

export class Modal {
  constructor(app) {
    this.app = app;
    this.containerEl = Object.assign(document.createElement('div'), { className: 'modal-container' });
    this.modalEl = this.containerEl.createDiv({ cls: 'modal' });
    this.modalEl.role = 'dialog';
    const closeButton = this.modalEl.createDiv({ cls: 'modal-close-button' });
    setIcon(closeButton, 'x');
    closeButton.addEventListener('click', () => this.close());
    this.titleEl = this.modalEl.createDiv({ cls: 'modal-title' });
    this.contentEl = this.modalEl.createDiv({ cls: 'modal-content' });
  }

  closeOnEscape = (event) => event.key === 'Escape' && this.close();

  setTitle(title) {
    this.titleEl.textContent = title;
    return this;
  }

  onOpen() {}
  onClose() {}

  open() {
    document.body.append(this.containerEl);
    document.addEventListener('keydown', this.closeOnEscape);
    this.onOpen();
    this.modalEl.querySelector('button, input, select, textarea, summary')?.focus();
  }

  close() {
    this.containerEl.remove();
    document.removeEventListener('keydown', this.closeOnEscape);
    this.onClose();
  }
}

export class FuzzySuggestModal extends Modal {
  inputEl = this.contentEl.createEl('input', { type: 'text', cls: 'prompt-input' });

  setPlaceholder(text) {
    this.inputEl.placeholder = text;
  }

  onOpen() {
    const list = this.contentEl.createDiv();
    const draw = () => {
      list.empty();
      for (const item of this.getItems().filter((one) => this.getItemText(one).includes(this.inputEl.value))) {
        const row = list.createDiv({ cls: 'suggestion-item', text: this.getItemText(item) });
        row.addEventListener('click', () => (this.close(), this.onChooseItem(item)));
      }
    };
    this.inputEl.addEventListener('input', draw);
    this.inputEl.focus();
    draw();
  }
}

export class Menu {
  element = Object.assign(document.createElement('div'), { className: 'menu', role: 'menu' });

  addItem(build) {
    const row = Object.assign(this.element.createDiv({ cls: 'menu-item' }), { role: 'menuitem' });
    const [icon, title] = [row.createDiv({ cls: 'menu-item-icon' }), row.createDiv()];
    const item = {
      setTitle: (text) => ((title.textContent = text), item),
      setIcon: (name) => (setIcon(icon, name), item),
      setSection: () => item,
      onClick: (callback) => (row.addEventListener('click', callback), item),
    };
    build(item);
    return this;
  }

  showAtMouseEvent({ clientX, clientY }) {
    Object.assign(this.element.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(this.element);
    setTimeout(() => document.addEventListener('click', () => this.element.remove(), { once: true }));
  }
}
