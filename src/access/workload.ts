import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { IConstruct } from 'constructs';
import { containersOf, podOf, whenRendered } from '../nodes/rendering';
import { Checks, show } from '../spec/checks';

/** What a connection adds to a workload's pods. */
export interface PodAdditions {
  readonly labels: readonly string[];
  readonly env: () => k8s.EnvVar[];
  readonly containers?: readonly string[];
  readonly searchDomain?: string;
}

/** The object of a cdk8s-plus resource, or the object itself. It goes by shape, so that any version of cdk8s-plus will do. */
export function objectOf(check: Checks, workload: IConstruct): ApiObject | undefined {
  const object = [workload, workload?.node?.defaultChild].find(ApiObject.isApiObject);
  if (!object) check.problems.error('workload', `${workload?.node?.path ?? show(workload)} is no workload. Give a Deployment or such.`);
  return object;
}

function addVariables(containers: any[], { env, containers: names }: PodAdditions, fail: (message: string) => never): void {
  const missing = names?.find((name) => !containers.some((container) => container.name === name));
  if (missing) fail(`it has no container named ${show(missing)}. Use some of: ${containers.map(({ name }) => name).join(', ')}.`);
  for (const container of containers.filter(({ name }) => names?.includes(name) ?? true)) {
    const [added, own] = [env(), container.env ?? []];
    const taken = added.find(({ name }) => own.some((variable: k8s.EnvVar) => variable.name === name));
    if (taken) fail(`the container ${container.name} has the variable ${taken.name} already. Give this connection other names.`);
    // First, so that the app's own variables can refer to them.
    container.env = [...added, ...own];
  }
}

export function addToPods(object: ApiObject, additions: PodAdditions): void {
  const fail = (message: string): never => {
    throw new Error(`Cannot connect "${object.node.path}": ${message}`);
  };
  whenRendered(object, (manifest) => {
    const pod = podOf(manifest);
    if (!pod?.spec?.containers) fail(`a ${manifest.kind} has no pods. Give a Deployment or the like.`);
    const labels = Object.fromEntries(additions.labels.map((label) => [label, 'true']));
    pod.metadata = { ...pod.metadata, labels: { ...pod.metadata?.labels, ...labels } };
    addVariables(containersOf(pod.spec), additions, fail);
    if (additions.searchDomain) {
      const searches = [...new Set([...pod.spec.dnsConfig?.searches ?? [], additions.searchDomain])];
      pod.spec.dnsConfig = { ...pod.spec.dnsConfig, searches };
    }
  });
}
