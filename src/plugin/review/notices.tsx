import type { VNode } from 'preact';
import type { Notice } from '../../review/review';
import { useWork } from '../ui/hooks';
import { Callout, Failure, Link, Prose } from '../ui/parts';
import { say } from '../ui/words';

interface Props {
  readonly notice: Notice;
  readonly openNote: (pathFromDocs: string) => void;
  readonly confirmNote: (pathFromDocs: string) => Promise<void>;
}

export function NoticeRow({ notice: { kind, message, path }, openNote, confirmNote }: Props): VNode {
  const work = useWork();
  return (
    <li>
      <Callout tone="info">
        <Prose text={say(message)} />
        {path && (
          <p class="reins-subtitle">
            <Link onClick={() => openNote(path)}>{say('Open the note', '打开笔记')}</Link>
            {kind === 'stale-note' && (
              <Link onClick={() => work.start(() => confirmNote(path))}>{say('It still holds', '内容仍然有效')}</Link>
            )}
          </p>
        )}
        <Failure error={work.error} />
      </Callout>
    </li>
  );
}
