import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { dollars } from '../../i18n/format';
import type { WaitingItem } from '../../review/review';
import { EvidencePanel } from '../evidence/evidence';
import { Reasons } from '../evidence/verification';
import type { Engine } from '../port/engine';
import { plainKey } from '../ui/fields';
import { useQuery, useWork } from '../ui/hooks';
import { Badge, Loaded, TaskName } from '../ui/parts';
import { say } from '../ui/words';
import { Choices, Confirmation } from './card-foot';
import { CHOICES, choicesFor, KINDS, type ChoiceName } from './choices';
import type { Decide } from './deciding';

export interface CardServices {
  readonly engine: Pick<Engine, 'evidence'>;
  readonly decide: Decide;
  readonly openNote: (pathFromDocs: string) => void;
}

interface Props extends CardServices {
  readonly item: WaitingItem;
  readonly isOpen: boolean;
  readonly open: () => void;
}

export function WaitingCard({ item, isOpen, open, engine, decide, openNote }: Props): VNode {
  const head = useRef<HTMLButtonElement>(null);
  const work = useWork();
  const [asking, setAsking] = useState<ChoiceName>();
  // Kept here, so that it is still there after a look at another card.
  const [note, setNote] = useState('');
  const evidence = useQuery(
    async () => (isOpen ? engine.evidence(item.id) : undefined),
    [isOpen, JSON.stringify(item)],
  );
  // Nothing is decided before its evidence is on the screen, however quickly keys are pressed.
  const isShown = isOpen && (evidence.data ?? evidence.error) !== undefined;

  const ask = (name?: ChoiceName): void => {
    head.current?.focus({ preventScroll: true });
    setAsking(name);
  };
  const send = (name: ChoiceName, text?: string): void => {
    head.current?.focus({ preventScroll: true });
    const choice = name === 'skeleton' ? ({ action: 'submit', skeleton: true } as const) : { action: name };
    work.start(async () => {
      await decide({ ...choice, id: item.id, text }, item.kind);
      setAsking(undefined);
      setNote('');
    });
  };
  const choose = (name: ChoiceName): void => (CHOICES[name].asks || CHOICES[name].warns ? ask(name) : send(name));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && asking && !event.isComposing) return ask(undefined);
    const name = choicesFor(item).find((action) => CHOICES[action].key === plainKey(event));
    if (!name || !isShown || asking || event.repeat) return;
    event.preventDefault();
    choose(name);
  };

  return (
    <li class="reins-card" data-open={isOpen} data-task={item.id} onKeyDown={onKeyDown}>
      <button ref={head} type="button" class="reins-card-head" aria-expanded={isOpen} onClick={open}>
        <TaskName id={item.id} title={item.title} />
        <span class="reins-meta">
          {item.blocks > 0 && <span>{say(`blocks ${item.blocks}`, `阻塞 ${item.blocks} 项`)}</span>}
          {item.costUsd > 0 && <span>{dollars(item.costUsd)}</span>}
          <Badge tone={KINDS[item.kind].tone}>{say(KINDS[item.kind].label)}</Badge>
        </span>
      </button>
      {isOpen && (
        <>
          <div class="reins-card-body" tabIndex={-1}>
            {evidence.error && !evidence.data && <Reasons reasons={item.reasons} />}
            <Loaded query={evidence}>
              {(task) => <EvidencePanel task={{ ...task, reasons: item.reasons }} openNote={openNote} />}
            </Loaded>
          </div>
          <div class="reins-card-foot">
            {asking ? (
              <Confirmation
                name={asking}
                text={note}
                setText={setNote}
                work={work}
                send={send}
                cancel={() => ask(undefined)}
              />
            ) : (
              <Choices names={choicesFor(item)} work={work} disabled={!isShown} choose={choose} />
            )}
          </div>
        </>
      )}
    </li>
  );
}
