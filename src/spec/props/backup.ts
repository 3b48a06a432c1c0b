import { Cron, Duration } from 'cdk8s';
import { NdbBackupStore } from './backup-store';
import { NdbPodProps } from './pod';

/** Scheduled backups. */
export interface NdbBackupProps {
  /** Where the backups go. */
  readonly store: NdbBackupStore;
  /**
   * When a backup starts.
   * @default Cron.daily()
   */
  readonly schedule?: Cron;
  /**
   * The time zone of the schedule, such as `Europe/Stockholm`.
   * @default Etc/UTC
   */
  readonly timeZone?: string;
  /**
   * How many of this cluster's complete backups stay in the store. Those of any other cluster always stay.
   * @default 7
   */
  readonly keep?: number;
  /**
   * How long a backup may take, retries included, before its Job fails.
   * @default Duration.hours(2)
   */
  readonly timeout?: Duration;
  /**
   * Placement, resources and additions for the Job's pod.
   * @default - the node selector and tolerations of the agent
   */
  readonly pod?: NdbPodProps;
}

/** The backup that a new cluster starts from. A cluster that holds data is left as it is. */
export interface NdbRestoreProps {
  /** Where the backup is. */
  readonly store: NdbBackupStore;
  /**
   * The backup, as `cdk8s-ndb backups` names it.
   * @default - the latest in the store
   */
  readonly backupName?: string;
  /**
   * Placement, resources and additions for the pod that restores. It holds the whole backup under `/tmp/restore` meanwhile.
   * @default - the node selector and tolerations of the agent
   */
  readonly pod?: NdbPodProps;
}
