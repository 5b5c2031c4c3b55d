// The helpers that Obsidian adds to every element.
Object.assign(HTMLElement.prototype, {
  createEl(tag, { cls = '', text = '', type = undefined } = {}) {
    const element = Object.assign(this.ownerDocument.createElement(tag), { className: cls, textContent: text });
    if (type) element.type = type;
    return this.appendChild(element);
  },
  createDiv(options) {
    return this.createEl('div', options);
  },
  createSpan(options) {
    return this.createEl('span', options);
  },
  empty() {
    this.replaceChildren();
  },
  addClass(...names) {
    this.classList.add(...names);
  },
  toggleClass(name, isOn) {
    this.classList.toggle(name, isOn);
  },
});

Object.assign(window, { activeWindow: window, activeDocument: document });
