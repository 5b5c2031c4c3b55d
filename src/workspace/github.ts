import { git, type GitPlace } from './git';

const TIME_LIMIT_MS = 5000;
const REMOTE_ON_GITHUB = String.raw`(^|[/@])github\.com[:/]`;
/** Nobody may be asked for a password or a key's touch, even where the user's config turns the address into SSH. */
const WITHOUT_LOGIN = ['credential.helper=', 'protocol.ssh.allow=never'];

export interface Tag {
  readonly name: string;
  readonly id: string;
}

/**
 * The tags of `owner/name`, or none if it does not answer. Only a project that is itself on GitHub asks, since any
 * other would tell GitHub what it uses.
 */
export async function tagsOnGitHub(project: GitPlace, repository: string): Promise<Tag[]> {
  const remotes = ['config', '--get-regexp', String.raw`^remote\..*\.url$`, REMOTE_ON_GITHUB];
  if (!(await git(project, remotes, { allowFailure: true }))) return [];
  const listing = await git(
    { ...project, config: WITHOUT_LOGIN },
    ['ls-remote', '--tags', `https://github.com/${repository}`],
    { allowFailure: true, timeoutMs: TIME_LIMIT_MS, env: { GIT_ASKPASS: '' } },
  );
  return Array.from(listing?.matchAll(/^(\w+)\trefs\/tags\/([^^\n]+)/gm) ?? [], ([, id = '', name = '']) => ({
    id,
    name,
  }));
}
