// What a person can do to the ledger's rows, from a command or a menu.
import { MarkdownView, Menu, type App, type Editor } from 'obsidian';
import type { NewTask } from '../../ledger/task';
import { showDialog, pick } from '../app/dialogs';
import { launch, notify } from '../app/notices';
import type { Engine } from '../port/engine';
import type { Navigation } from '../ui/navigation';
import { say } from '../ui/words';
import { AddDialog } from './add-dialog';
import type { OpenLedger } from './open-ledger';
import { allRows, rowAt } from './outline';
import { CHOSEN_STATUSES, STATUS_LOOKS } from './statuses';
import { cellKindAround, taskAround } from './table-marks';

type ChosenStatus = (typeof CHOSEN_STATUSES)[number];

export class LedgerActions {
  constructor(
    private readonly app: App,
    private readonly engine: Pick<Engine, 'tasks' | 'addTask' | 'setStatus' | 'archive' | 'drawGraph'>,
    private readonly ledger: OpenLedger,
    private readonly navigation: Pick<Navigation, 'dispatch' | 'openTask' | 'openNote'>,
  ) {}

  readonly add = (): void => {
    const add = async (task: NewTask): Promise<void> => {
      const id = await this.engine.addTask(task);
      notify(say(`Added ${id}.`, `已添加 ${id}。`));
    };
    void showDialog(this.app, say('Add a task', '添加任务'), (close) => <AddDialog add={add} close={close} />);
  };

  readonly archive = (): void =>
    launch(async () => {
      const count = await this.engine.archive();
      notify(
        count > 0
          ? say(`Finished rows archived: ${count}.`, `已归档 ${count} 行。`)
          : say('No row is finished.', '没有可归档的行。'),
      );
    });

  readonly showGraph = (): void => launch(async () => this.navigation.openNote(await this.engine.drawGraph()));

  readonly chooseStatus = (id: string): void =>
    pick(this.app, {
      placeholder: say(`The status of ${id}`, `${id} 的状态`),
      items: [...CHOSEN_STATUSES],
      label: (status) => say(STATUS_LOOKS[status].name),
      choose: (status) => this.setStatus(id, status),
    });

  /** Acts on the task at the cursor, or else asks which. */
  onTask(act: (id: string) => void): void {
    const view = this.app.workspace.getActiveViewOfType(MarkdownView);
    const id = view?.getMode() === 'source' && this.ledger.is(view.file) ? this.taskAtCursor(view.editor) : undefined;
    if (id) return act(id);
    launch(async () =>
      pick(this.app, {
        placeholder: say('Which task?', '哪个任务？'),
        items: await this.engine.tasks(),
        label: ({ id, title }) => (id === title ? id : `${id} ${title}`),
        choose: (task) => act(task.id),
      }),
    );
  }

  fillEditorMenu(menu: Menu, editor: Editor): void {
    this.fillMenu(menu, this.taskAtCursor(editor));
  }

  /** Reading view has no editor and so no menu of its own. A right click on a row opens ours, as does a click on a badge. */
  readonly onReadingClick = (event: MouseEvent): void => {
    const target = event.target as HTMLElement;
    const id = taskAround(target);
    const isOnBadge = cellKindAround(target) === 'status' && !target.closest('a');
    if (!id || (event.type === 'click' && !isOnBadge)) return;
    event.preventDefault();
    this.fillMenu(new Menu(), id).showAtMouseEvent(event);
  };

  private taskAtCursor(editor: Editor): string | undefined {
    const outline = this.ledger.outline.value;
    return taskAround(activeDocument.activeElement) ?? (outline && rowAt(outline, editor.getCursor().line + 1)?.id);
  }

  private fillMenu(menu: Menu, id?: string): Menu {
    const add = (section: string, icon: string, title: string, act: () => void): Menu =>
      menu.addItem((item) => item.setSection(`reins-${section}`).setIcon(icon).setTitle(title).onClick(act));
    if (id) {
      const outline = this.ledger.outline.value;
      const current = outline && allRows(outline).find((row) => row.id === id)?.status;
      if (current === 'todo')
        add('task', 'play', say(`Dispatch ${id}`, `派发 ${id}`), () => this.navigation.dispatch([id]));
      add('task', 'file-search', say('Open evidence', '查看证据'), () => this.navigation.openTask(id));
      for (const status of CHOSEN_STATUSES.filter((other) => other !== current)) {
        const { icon, name } = STATUS_LOOKS[status];
        add('status', icon, say(`Mark as ${name.en.toLowerCase()}`, `标为${name.zh}`), () =>
          this.setStatus(id, status),
        );
      }
    }
    add('ledger', 'plus', say('Add a task', '添加任务'), this.add);
    return add('ledger', 'archive', say('Archive finished rows', '归档已结束的行'), this.archive);
  }

  private setStatus(id: string, status: ChosenStatus): void {
    launch(() => this.engine.setStatus(id, status));
  }
}
