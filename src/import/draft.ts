import { Problems } from '../problems';
import { Tree } from './expressions';

/** Props as a source states them, before the cluster's own checks have seen them. */
export interface Draft {
  readonly props: Tree;
  /** The line or field of the source that a prop's path comes from. */
  readonly locate: (path: string) => string;
}

/** Props that synthesize. */
export interface Imported {
  readonly props: Tree;
  /** What was left out or changed, and what differs on purpose. */
  readonly notes: readonly string[];
  /** What synthesis will say about the props. */
  readonly warnings: readonly string[];
}

/** The source was read, and describes no cluster that could run. */
export class InvalidSource extends Error {}

export function refuseIfInvalid(problems: Problems, source: string): void {
  try {
    problems.throwIfAny(`Cannot import ${source}`);
  } catch (error) {
    throw new InvalidSource((error as Error).message);
  }
}

/** Takes an entry of `Problems` apart again. */
export function splitProblem(problem: string): { readonly path: string; readonly message: string } {
  const colon = problem.indexOf(': ');
  return { path: problem.slice(0, colon), message: problem.slice(colon + 2) };
}

/** Reports a check's refusal as something left out, without the advice that this has already followed. */
export function leaveOut(problems: Problems, where: string, what: string, reason: string): void {
  problems.warn(where, `${what} is left out: ${reason.replace(/ Remove it\.$/, '')}`);
}

/** Holds for every source, which is why no reader of one reports it. */
export function noteDefaults(problems: Problems): void {
  problems.warn('networkPolicy', 'the management and data ports are closed to other pods. Let NDB API programs in with allowFrom.');
  problems.warn('mysqlNode.allowLocalTables', 'with NDB as the default engine, InnoDB and MyISAM tables are refused unless this is set.');
  problems.warn('defaults', 'what the source does not set takes the defaults of cdk8s-ndb, which differ from NDB\'s and MySQL\'s: '
    + 'NDB as the default engine, no binary log, faster heartbeats and checkpoints, and threads and requests that follow the config.');
}
