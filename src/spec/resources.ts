import { Problems } from '../problems';
import { formatBytes, parseQuantity } from '../quantity';
import { PodSpec } from './pod-spec';

/** The CPUs that the user has given to a pod. */
export function cpusOf(pod: PodSpec): number | undefined {
  const given = pod.limits.cpu ?? pod.requests.cpu;
  return given === undefined ? undefined : parseQuantity(given);
}

/** Puts what the config needs under the user's requests, and reports where the user allows less. */
export function withRequests(pod: PodSpec, path: string, needs: { memory: number; cpu: string }, problems: Problems): PodSpec {
  const memory = formatBytes(needs.memory);
  const isBelow = (given: string | undefined, needed: string): boolean => (
    given !== undefined && parseQuantity(given)! < parseQuantity(needed)!
  );
  if (isBelow(pod.limits.memory, memory)) {
    const message = `${pod.limits.memory} is less than the ${memory} that the config needs. Raise the limit, or shrink the config.`;
    problems.error(`${path}.resources.limits.memory`, message);
  } else if (isBelow(pod.requests.memory, memory)) {
    const message = `${pod.requests.memory} is less than the ${memory} that the config needs, so the pod may be evicted.`;
    problems.warn(`${path}.resources.requests.memory`, message);
  }
  // Kubernetes makes a lone limit the request too, which is what a user who gives only a CPU limit expects.
  return { ...pod, requests: { memory, cpu: pod.limits.cpu ?? needs.cpu, ...pod.requests } };
}
