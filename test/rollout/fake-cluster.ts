import { digest } from '../../src/digest';
import { clustersIn } from '../../src/rollout/cluster-objects';
import { planUpdate } from '../../src/rollout/plan';
import { Evidence, reasonInLog } from '../../src/rollout/pod-trouble';
import { stateOf } from '../../src/rollout/state';
import { find } from '../support/synth';

export const ago = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();
export const clone = <T>(value: T): T => JSON.parse(JSON.stringify(value));

const MERGE_KEYS: Record<string, string> = { containers: 'name', env: 'name', volumes: 'name', volumeMounts: 'mountPath' };

function fieldSetOf(value: any, key = ''): any {
  const id = MERGE_KEYS[key];
  if (Array.isArray(value)) {
    return id ? Object.fromEntries(value.map((item) => [`k:${JSON.stringify({ [id]: item[id] })}`, { '.': {}, ...fieldSetOf(item) }])) : {};
  }
  if (typeof value !== 'object') return {};
  return Object.fromEntries(Object.keys(value).map((name) => [`f:${name}`, fieldSetOf(value[name], name)]));
}

function addDefaults({ kind, spec }: any) {
  if (kind === 'Service') {
    Object.assign(spec, { type: 'ClusterIP', sessionAffinity: 'None', internalTrafficPolicy: 'Cluster', ...spec });
    spec.ports.forEach((port: any) => (port.protocol ??= 'TCP'));
  }
  const pod = spec?.template?.spec;
  if (!pod) return;
  Object.assign(pod, { dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', schedulerName: 'default-scheduler', ...pod });
  pod.serviceAccount = pod.serviceAccountName;
  for (const volume of pod.volumes) Object.assign(volume.configMap ?? volume.secret ?? {}, { defaultMode: 420 });
  for (const container of pod.containers) {
    Object.assign(container, { imagePullPolicy: 'IfNotPresent', resources: {}, terminationMessagePolicy: 'File', ...container });
    container.ports?.forEach((port: any) => (port.protocol ??= 'TCP'));
    container.env?.forEach((variable: any) => Object.assign(variable.valueFrom?.fieldRef ?? {}, { apiVersion: 'v1' }));
    Object.assign(container.readinessProbe ?? {}, { successThreshold: 1 });
    const requests = container.resources.requests ?? {};
    requests.cpu &&= { '0.5': '500m', '1000m': '1' }[requests.cpu as string] ?? requests.cpu;
  }
  for (const claim of spec.volumeClaimTemplates ?? []) {
    Object.assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim', status: { phase: 'Pending' } });
    claim.spec.volumeMode = 'Filesystem';
  }
}

/** A stand-in for the API server and its controllers. Pods are replaced only when a test says so. */
export class FakeCluster {
  public objects: any[] = [];
  public readonly logs: Record<string, string> = {};
  public readonly events: any[] = [];

  /** A client-side apply owns the defaults that the server fills in, and a server-side one does not. */
  public constructor(manifests: any[], private readonly mode: 'client' | 'server' = 'client', private readonly namespace = 'shop') {
    this.apply(manifests).settle();
  }

  public apply(manifests: any[]) {
    for (const manifest of manifests) {
      const object = clone(manifest);
      addDefaults(object);
      const { kind, metadata: { name } } = object;
      const old = this.objects.find((it) => it.kind === kind && it.metadata.name === name);
      const managedFields = [{ fieldsV1: fieldSetOf(clone(this.mode === 'client' ? object : manifest)) }];
      Object.assign(object.metadata, { namespace: this.namespace, uid: `${kind}-${name}`, generation: 1, managedFields });
      if (kind === 'Service') object.spec.clusterIP ??= '10.0.0.1';
      this.remove(kind, name).objects.push({ ...object, status: old?.status });
    }
    return this.reconcile();
  }

  /** Changes a StatefulSet as somebody other than the tool that applies, and lets it roll. */
  public edit(name: string, change: (set: any) => void) {
    change(find(this.objects, 'StatefulSet', name));
    return this.reconcile().settle();
  }

  public remove(kind: string, name: string) {
    this.objects = this.objects.filter((it) => it.kind !== kind || it.metadata.name !== name);
    return this;
  }

  public settle() {
    this.objects = this.objects.filter(({ kind }) => kind !== 'Pod');
    for (const { metadata, spec } of this.workloads()) {
      for (let ordinal = 0; ordinal < spec.replicas; ordinal++) this.replace(`${metadata.name}-${ordinal}`);
    }
    return this.reconcile();
  }

  /** Gives a pod its workload's latest template. */
  public replace(name: string) {
    const workload = this.workloads().find(({ metadata }) => metadata.name === name.replace(/-\d+$/, ''));
    const { metadata: { labels }, spec } = clone(workload.spec.template);
    for (const { metadata, spec: claimSpec } of workload.spec.volumeClaimTemplates ?? []) {
      const claim = { name: `${metadata.name}-${name}`, namespace: this.namespace, labels: workload.spec.selector.matchLabels };
      if (this.objects.some((it) => it.metadata.name === claim.name)) continue;
      this.objects.push({ kind: 'PersistentVolumeClaim', metadata: claim, spec: claimSpec });
    }
    this.remove('Pod', name).objects.push({
      kind: 'Pod',
      metadata: {
        ...{ name, namespace: this.namespace, uid: name, creationTimestamp: ago(0) },
        labels: { ...labels, 'controller-revision-hash': workload.status.updateRevision },
      },
      spec: { ...spec, nodeName: 'host-a' },
      status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
    });
    return this.reconcile();
  }

  public unready(name: string, { log, seconds = 0, container, ...status }: any = {}) {
    const pod = this.pod(name);
    pod.metadata.creationTimestamp = ago(seconds);
    pod.status = {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'False', lastTransitionTime: ago(seconds) }],
      containerStatuses: [{ name: pod.spec.containers[0].name, restartCount: 0, state: { running: {} }, ...container }],
      ...status,
    };
    if (log) this.logs[name] = `${ago(seconds).slice(0, 19)}+0000 [cdk8s-ndb] waiting: ${log}\n`;
    return this.reconcile();
  }

  public pod(name: string) {
    return find(this.objects, 'Pod', name);
  }

  public state() {
    return stateOf(clustersIn(this.objects)[0], this.evidence());
  }

  public plan(manifests: any[]) {
    return planUpdate(clustersIn(clone(this.objects))[0], clustersIn(manifests)[0], this.evidence());
  }

  private evidence(): Evidence {
    const reasons = Object.entries(this.logs).map(([pod, log]) => [pod, reasonInLog(log)!] as const);
    return { now: Date.now(), reasons: new Map(reasons), warningEvents: this.events };
  }

  private workloads() {
    return this.objects.filter(({ kind }) => kind === 'StatefulSet' || kind === 'Deployment');
  }

  private reconcile() {
    for (const workload of this.workloads()) {
      const { metadata: { name, labels, namespace }, spec: { template } } = workload;
      const updateRevision = `${name}-${digest(template)}`;
      const data = { spec: { template: { $patch: 'replace', ...clone(template) } } };
      this.remove('ControllerRevision', updateRevision);
      this.objects.push({ kind: 'ControllerRevision', metadata: { name: updateRevision, namespace, labels }, data });
      const pods = this.objects.filter((it) => it.kind === 'Pod' && it.metadata.name.replace(/-\d+$/, '') === name);
      const updatedReplicas = pods.filter((pod) => pod.metadata.labels['controller-revision-hash'] === updateRevision).length;
      const readyReplicas = pods.filter((pod) => pod.status.conditions[0].status === 'True').length;
      const isDone = updatedReplicas === pods.length && readyReplicas === pods.length;
      const currentRevision = isDone ? updateRevision : workload.status?.currentRevision;
      workload.status = { observedGeneration: 1, replicas: pods.length, updatedReplicas, readyReplicas, updateRevision, currentRevision };
    }
    return this;
  }
}
