import { createHmac } from 'node:crypto';

export function shareLink(billId, key) {
  const signature = createHmac('sha256', key).update(billId).digest('hex');
  return `/bills/${encodeURIComponent(billId)}?signature=${signature}`;
}
