import type { VNode } from 'preact';
import type { LiveRun } from '../../engine/live';
import type { Navigation } from '../ui/navigation';
import { Icon, Link, Spinner } from '../ui/parts';
import { say } from '../ui/words';
import { runHeadline } from './headline';

interface Props {
  readonly live?: LiveRun;
  readonly waiting: number;
  readonly navigation: Pick<Navigation, 'openRun' | 'openReview'>;
}

/** Empty while nothing runs and nothing waits. */
export function StatusBar({ live, waiting, navigation }: Props): VNode {
  return (
    <>
      {live && (
        <Link onClick={navigation.openRun}>
          <Spinner /> {runHeadline(live)}
        </Link>
      )}
      {waiting > 0 && (
        <Link onClick={navigation.openReview}>
          <Icon name="inbox" /> {say(`${waiting} to review`, `${waiting} 项待处理`)}
        </Link>
      )}
    </>
  );
}
