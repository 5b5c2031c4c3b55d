import { debounce, DropdownComponent, TextComponent, type Setting } from 'obsidian';
import type { Phrase } from '../../i18n/phrase';
import { say } from '../ui/words';

type Save = (value: string) => void;

const TYPING_PAUSE_MS = 800;

/** Saves once typing pauses or the field is left, since half an address or a path is no setting. */
export function addText(setting: Setting, label: string, save: Save): TextComponent {
  const saveSoon = debounce((value: string) => save(value.trim()), TYPING_PAUSE_MS, true);
  const text = new TextComponent(setting.controlEl).onChange(saveSoon);
  text.inputEl.setAttribute('aria-label', label);
  text.inputEl.addEventListener('change', () => saveSoon.run());
  return text;
}

export function addChoice(
  setting: Setting,
  label: string,
  options: Readonly<Record<string, Phrase>>,
  save: Save,
): DropdownComponent {
  const dropdown = new DropdownComponent(setting.controlEl).onChange(save);
  dropdown.selectEl.setAttribute('aria-label', label);
  for (const [value, name] of Object.entries(options)) dropdown.addOption(value, say(name));
  return dropdown;
}
