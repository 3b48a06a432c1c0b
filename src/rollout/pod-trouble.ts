import { KubeObject, conditionOf, isReady, isTerminating, roleOf } from './kube';

const SECOND = 1000;
/** Long enough for a Secret to be created, and for a registry to recover from a failed pull. */
const DEPENDENCY_TIMEOUT = 120 * SECOND;
/** What the cluster autoscaler allows for a new worker node. */
const SCHEDULING_TIMEOUT = 900 * SECOND;
const CANNOT_START = /^(ErrImageNeverPull|InvalidImageName)$/;
const CANNOT_START_YET = /^(ErrImagePull|ImagePullBackOff|CreateContainerConfigError)$/;
/** A step of the agent that it retries indefinitely. */
const FAILED_STEP = /^(reorganizing|creating|listing|declaring|setting) .*? failed: /;
const NEEDS_A_PERSON = /^(refused: |this volume is empty and the cluster is down|init script .* failed:|the cluster has no slot for SQL)/;
/** A partner that is just restarting ends this wait by itself. */
const NEEDS_A_PARTNER = /^this volume was written with other redo log settings/;

/** The last thing that a pod's script said that it waits for. */
export interface LoggedReason {
  readonly text: string;
  readonly since: number;
}

/** What is known about pods besides their own JSON. */
export interface Evidence {
  readonly now: number;
  /** By the pod's uid. */
  readonly reasons: ReadonlyMap<string, LoggedReason>;
  readonly warningEvents: readonly KubeObject[];
}

/** Why a pod is not ready. */
export interface Trouble {
  readonly reason: string;
  /** Whether waiting will not help. */
  readonly fatal: boolean;
  /** Whether it is an obstacle that may pass, and that another apply may remove. */
  readonly blocked?: boolean;
}

export function reasonInLog(log: string): LoggedReason | undefined {
  const [latest, previous] = [...log.matchAll(/^(\S+) \[cdk8s-ndb\] (?:ready|waiting: (.*))$/gm)].reverse();
  // The retry of a step that has just failed is no progress.
  const last = previous?.[2]?.startsWith(`${latest[2]} failed: `) ? previous : latest;
  return last?.[2] ? { text: last[2].trim(), since: Date.parse(last[1]) } : undefined;
}

export function lastWarning(object: KubeObject, reason: RegExp, evidence: Evidence): KubeObject | undefined {
  return evidence.warningEvents.filter((event) => event.involvedObject?.uid === object.metadata.uid && reason.test(event.reason))
    .sort((a, b) => Date.parse(a.lastTimestamp) - Date.parse(b.lastTimestamp)).at(-1);
}

export function unreadySince(pod: KubeObject): number {
  return Date.parse(conditionOf(pod, 'Ready')?.lastTransitionTime ?? pod.metadata.creationTimestamp);
}

/** A data node that had to start from an older config serves without being ready. One that has not said may do so too. */
export function mayBeServing(pod: KubeObject, evidence: Evidence): boolean {
  const reason = evidence.reasons.get(pod.metadata.uid)?.text;
  return isReady(pod) || (pod.status?.phase === 'Running' && (isTerminating(pod) || !reason || reason.startsWith('serving with ')));
}

function oneLine(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(': ').replace(/\s+/g, ' ').trim();
}

function crashOf(pod: KubeObject, container: KubeObject, logged: LoggedReason | undefined): Trouble | undefined {
  const ended = container.state?.terminated ?? container.lastState?.terminated;
  // Last words stay for the life of the pod, also after it has recovered.
  if (!ended || container.ready || ended.exitCode === 0 || Date.parse(ended.finishedAt) < unreadySince(pod) - 10 * SECOND) return undefined;
  const message = oneLine(ended.message);
  if (message.startsWith('NDB does not start: ')) return { reason: message, fatal: true };
  if (NEEDS_A_PERSON.test(message)) return logged ? undefined : { reason: message, fatal: true };
  const reason = message || `the container ${container.name} ended with ${ended.reason}, exit code ${ended.exitCode}`;
  const repeats = container.restartCount >= 2 && !container.state?.running;
  return repeats || (!logged && !container.state?.running) ? { reason, fatal: repeats } : undefined;
}

/** Counts from the pod's last progress, so that a long wait for a worker node does not count against its first pull. */
function hasTimedOut(pod: KubeObject, evidence: Evidence): boolean {
  const times = (pod.status?.conditions ?? []).map((condition: KubeObject) => Date.parse(condition.lastTransitionTime) || 0);
  return evidence.now - Math.max(Date.parse(pod.metadata.creationTimestamp), ...times) >= DEPENDENCY_TIMEOUT;
}

function pendingTroubleOf(pod: KubeObject, evidence: Evidence): Trouble {
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.reason === 'Unschedulable') {
    const fatal = evidence.now - Date.parse(pod.metadata.creationTimestamp) >= SCHEDULING_TIMEOUT;
    return { reason: oneLine('Unschedulable', scheduled.message), fatal, blocked: true };
  }
  const mount = lastWarning(pod, /^Failed(Mount|AttachVolume)$/, evidence);
  // Once the sandbox is there the volumes are mounted, and a long wait is for the image.
  if (mount && conditionOf(pod, 'PodReadyToStartContainers')?.status !== 'True') {
    const blocked = /not found|non-existent/.test(mount.message);
    return { reason: oneLine(mount.message), fatal: blocked && hasTimedOut(pod, evidence), blocked };
  }
  return { reason: 'its containers have yet to start', fatal: false };
}

/** Explains a pod that is not ready. */
export function troubleOf(pod: KubeObject, evidence: Evidence): Trouble {
  const logged = evidence.reasons.get(pod.metadata.uid);
  if (isTerminating(pod)) return { reason: oneLine('it is stopping', logged?.text), fatal: false };
  const containers: KubeObject[] = [...pod.status?.initContainerStatuses ?? [], ...pod.status?.containerStatuses ?? []];
  const waiting = containers.map(({ state }) => state?.waiting)
    .find((it) => CANNOT_START.test(it?.reason) || CANNOT_START_YET.test(it?.reason));
  if (waiting) {
    const fatal = CANNOT_START.test(waiting.reason) || hasTimedOut(pod, evidence);
    return { reason: oneLine(waiting.reason, waiting.message), fatal, blocked: true };
  }
  const crash = containers.map((it) => crashOf(pod, it, it.name === roleOf(pod) ? logged : undefined)).find(Boolean);
  if (crash) return crash;
  if (pod.status?.phase === 'Pending') return pendingTroubleOf(pod, evidence);
  if (!logged) return { reason: oneLine('it is not ready', pod.status?.message), fatal: false };
  const lasts = evidence.now - logged.since >= 30 * SECOND;
  const fatal = NEEDS_A_PERSON.test(logged.text) || (NEEDS_A_PARTNER.test(logged.text) && lasts);
  return { reason: logged.text, fatal, blocked: FAILED_STEP.test(logged.text) };
}
