import { phrase, type Phrase } from '../i18n/phrase';
import type { Ledger } from '../ledger/ledger';
import { unstruckText, visibleText } from '../ledger/markdown/cell-text';
import { memo } from '../ledger/memo';
import { meaningOf, type TaskTable } from '../ledger/reading/columns';
import { readMentions } from '../ledger/reading/mentions';
import { isForPeople } from '../ledger/reading/owner';
import { cellOf, type TaskRow } from '../ledger/reading/rows';
import { holdIn } from '../ledger/reading/status';
import type { Task } from '../ledger/task';
import { HOLDS, PEOPLES_TAGS } from '../ledger/vocabulary/cell-words';
import { fold } from '../ledger/vocabulary/fold';
import { isFinished } from './graph';

/**
 * Gives, by position, what else in the note speaks against starting a row that is to do. Such a row is sound, and
 * starts when it is named.
 */
export function reservationsOf(ledger: Ledger): (position: number) => Phrase | undefined {
  const { tasks, rows, reader } = ledger;
  const holdOf = memo((cell: string) => holdIn(unstruckText(cell), reader.vocabulary));
  const isPeoples = memo(isForPeople);
  const tickPlace = memo(({ header, columns }: TaskTable) =>
    header.cells.findIndex(
      (cell, place) => place !== columns.done && meaningOf(visibleText(cell), reader.vocabulary).meaning === 'done',
    ),
  );
  // "Waiting for T1" is a dependency, and ends with T1.
  const isAboutTasks = (remark: string, position: number): boolean =>
    readMentions(remark, position, ledger.names).some((reference) => typeof reference === 'number');

  return (position) => {
    const [task, place] = [tasks[position] as Task, rows[position] as TaskRow];
    const hold = holdOf(cellOf(place, 'status'));
    if (hold && !isAboutTasks(hold, position))
      return unlessNamed(`Its status also says "${hold}". Remove that`, `它的状态里还写着 "${hold}"。请删掉这句`);
    if (task.notes !== undefined && HOLDS.test(fold(task.notes.slice(0, 40))) && !isAboutTasks(task.notes, position))
      return unlessNamed('Its notes say not to start. Change them', '它的备注说先不要开始。请修改备注');
    if (place.table.columns.owner === undefined && isTaggedForPeople(task))
      return unlessNamed('Its title keeps it for a person. Remove the tag', '它的标题注明由人来做。请去掉标记');
    if (place.sectionStatus === 'deferred' || place.sectionStatus === 'cancelled')
      return unlessNamed('Its heading sets it aside. Move the row', '它所在的小节已被搁置。请移走这一行');
    if (isPeoples(place.table))
      return unlessNamed('Its heading keeps it for a person. Move the row', '它所在的小节留给人来做。请移走这一行');
    if (reader.statusOfCell(place.row.cells[tickPlace(place.table)] ?? '') === 'done')
      return unlessNamed('It is to do, but ticked as done. Mend one of the two', '它是待办，却已打勾。请改正其中之一');
    if (isBlank(task, place)) return unlessNamed('It has no title. Fill it in', '它没有标题。请填写');
    if (hasOpenParts(ledger, position))
      return unlessNamed('The rows under it are its parts. Wait for them', '它下面的行是它的子任务。请等它们完成');
    return undefined;
  };
}

function unlessNamed(en: string, zh: string): Phrase {
  return phrase(`${en}, or name it to run it.`, `${zh}，或点名运行。`);
}

function isTaggedForPeople({ title }: Task): boolean {
  return /[[【(（]/.test(title) && PEOPLES_TAGS.test(fold(title));
}

/** A row that was numbered in advance. */
function isBlank({ id, title, description, acceptance, notes, links }: Task, place: TaskRow): boolean {
  const saysMore = (description ?? acceptance ?? notes ?? links[0]) !== undefined;
  const { columns } = place.table;
  const hasTitles = columns.title !== undefined && columns.title !== columns.description;
  return title === id && !saysMore && hasTitles && cellOf(place, 'title').trim() === '';
}

/** As 1.1 and 1.2 are of 1, unless they wait for it. */
function hasOpenParts({ tasks, needs }: Ledger, position: number): boolean {
  const prefix = `${tasks[position]?.id}.`;
  let isOpen = false;
  for (let part = position + 1; tasks[part]?.id.startsWith(prefix); part++) {
    if (needs[part]?.includes(position)) return false;
    isOpen ||= !isFinished(tasks[part] as Task);
  }
  return isOpen;
}
