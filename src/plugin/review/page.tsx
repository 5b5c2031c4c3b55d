import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dollars } from '../../i18n/format';
import type { Review } from '../../review/review';
import type { Monitor } from '../app/monitor';
import { launch } from '../app/notices';
import type { Engine } from '../port/engine';
import { runHeadline } from '../run/headline';
import { useQuery, useStore, useWork } from '../ui/hooks';
import type { Navigation } from '../ui/navigation';
import { Empty, Failure, Figures, Icon, Link, Loaded, PagedList, Section, Spinner } from '../ui/parts';
import { appLanguage, say, when } from '../ui/words';
import type { Decide } from './deciding';
import { LandedRow, NoteRow } from './landed';
import { NoticeRow } from './notices';
import { DayPicker } from './period';
import { SpendingPanel } from './spending';
import { WaitingList } from './waiting';

interface Props {
  readonly engine: Pick<Engine, 'review' | 'markShown' | 'markReviewed' | 'evidence' | 'confirmNote'>;
  readonly monitor: Pick<Monitor, 'revision' | 'live' | 'changed'>;
  readonly navigation: Navigation;
  readonly decide: Decide;
}

export function ReviewPage(props: Props): VNode {
  const { engine, monitor, navigation } = props;
  const [day, setDay] = useState<string>();
  const revision = useStore(monitor.revision);
  const query = useQuery(() => engine.review(day), [day, revision]);
  const marking = useWork();
  const unseen = day ? undefined : query.data;

  // A tab can lie open all night. So only what it showed while a person was using it counts as seen, once it closes.
  const seen = useRef<Pick<Review, 'from' | 'to'>>(undefined);
  const look = (): void => void (unseen && (seen.current = { from: unseen.from, to: unseen.to }));
  useLayoutEffect(() => () => launch(async () => seen.current && engine.markShown(seen.current)), []);
  const markSeen = (upTo: string): void =>
    marking.start(async () => {
      await engine.markReviewed(upTo);
      seen.current = undefined;
      monitor.changed();
    });

  return (
    <div class="reins-page" onPointerMove={look} onKeyDown={look}>
      <header class="reins-header">
        <div class="reins-grow">
          <h2>{say('Review', '每日回顾')}</h2>
          <p class="reins-subtitle">
            <span>{day ? longDate(day) : since(unseen)}</span>
            {day && <Link onClick={() => setDay(undefined)}>{say('Since I last looked', '回到上次查看以来')}</Link>}
            {unseen && hasNews(unseen) && (
              <Link onClick={() => markSeen(unseen.to)}>{say('Mark as seen', '标为已读')}</Link>
            )}
          </p>
        </div>
        <DayPicker day={day} onChange={setDay} />
        <RunButton monitor={monitor} navigation={navigation} />
      </header>
      <Failure error={marking.error} />
      <Loaded query={query}>{(review) => <ReviewBody review={review} {...props} />}</Loaded>
    </div>
  );
}

function RunButton({ monitor, navigation }: Pick<Props, 'monitor' | 'navigation'>): VNode {
  const live = useStore(monitor.live);
  return (
    <button type="button" onClick={() => (live ? navigation.openRun() : navigation.dispatch())}>
      {live ? <Spinner /> : <Icon name="play" />}
      {live ? runHeadline(live) : say('Dispatch', '派发')}
    </button>
  );
}

function ReviewBody({ review, engine, monitor, navigation, decide }: Props & { review: Review }): VNode {
  const { waiting, landed, notes, notices, spending } = review;
  const { openNote, openTask } = navigation;
  const confirmNote = (path: string): Promise<void> => engine.confirmNote(path).then(monitor.changed);
  const labels = {
    waiting: say('Needs you', '需要你处理'),
    landed: say('Landed', '已合入'),
    notes: say('New notes', '新笔记'),
  };
  return (
    <>
      <Figures
        figures={[
          [labels.waiting, waiting.length],
          [labels.landed, landed.length],
          [labels.notes, notes.length],
          [say('Spent', '花费'), dollars(review.costUsd)],
        ]}
      />
      {waiting.length > 0 ? (
        <Section title={labels.waiting}>
          <WaitingList items={waiting} engine={engine} decide={decide} openNote={openNote} />
        </Section>
      ) : (
        <Empty icon="circle-check" title={say('Nothing needs you', '没有需要你处理的事')}>
          <Link onClick={navigation.openLedger}>{say('Open the ledger', '打开台账')}</Link>
        </Empty>
      )}
      {notices.length > 0 && (
        <PagedList class="reins-stack" items={notices} first={5}>
          {(notice) => (
            <NoticeRow key={notice.message.en} notice={notice} openNote={openNote} confirmNote={confirmNote} />
          )}
        </PagedList>
      )}
      {landed.length > 0 && (
        <Section title={labels.landed}>
          <PagedList items={landed}>
            {(item) => <LandedRow key={item.commit + item.id} item={item} decide={decide} openTask={openTask} />}
          </PagedList>
        </Section>
      )}
      {notes.length > 0 && (
        <Section title={labels.notes}>
          <PagedList items={notes}>
            {(note) => <NoteRow key={note.path + note.task} note={note} openNote={openNote} />}
          </PagedList>
        </Section>
      )}
      {spending.byModel.length > 0 && (
        <Section title={say('Spending', '花费')}>
          <SpendingPanel spending={spending} />
          <Link onClick={navigation.openStats}>{say('All statistics', '全部统计')}</Link>
        </Section>
      )}
    </>
  );
}

function hasNews({ landed, notes, spending }: Review): boolean {
  return landed.length + notes.length + spending.byModel.length > 0;
}

function since(review?: Review): string {
  if (!review?.from) return say('Everything so far', '到目前为止');
  return say(`Since ${when(review.from)}`, `自 ${when(review.from)} 以来`);
}

function longDate(day: string): string {
  return new Date(`${day}T12:00`).toLocaleDateString(appLanguage(), { dateStyle: 'full' });
}
