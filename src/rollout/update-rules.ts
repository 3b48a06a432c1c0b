import { formatVersion } from '../ndb/version';
import { formatBytes } from '../quantity';
import { ClusterId, titleOf } from './cluster-objects';
import { Facts, differs, needsEmptyVolumes } from './facts';
import { changedFields } from './fields';
import { RolloutState } from './state';
import { objectionToStep } from './version-steps';
import { propOf, transition } from './wording';

/** Why a change must not be applied. */
export interface Refusal {
  readonly rule: string;
  /** The prop at fault. */
  readonly path: string;
  /** The values and the remedy. */
  readonly message: string;
}

/** What only the live cluster tells. */
export interface LiveUpdate {
  readonly state: RolloutState;
  readonly hasChanges: boolean;
  /** Whether the manifests go back to what ran before a rollout that is failing. */
  readonly isUndo: boolean;
  /** How many node groups may hold data. The others were added and never started. */
  readonly groupsInUse: number;
  /** The bytes that the fullest data node uses, if they were measured. */
  readonly usedDataMemory?: number;
}

export interface Update {
  readonly before: Facts;
  readonly after: Facts;
  readonly live?: LiveUpdate;
}

type Objection = Omit<Refusal, 'rule'>;

interface Rule {
  readonly id: string;
  /** Set where the rule is about what running nodes can follow, which an undo brings them back to. */
  readonly allowsUndo?: boolean;
  readonly check: (update: Update) => Objection[];
}

function when(refused: unknown, path: string, message: string): Objection[] {
  return refused ? [{ path, message }] : [];
}

function onlyWhileSuspended(id: string, path: string, fact: keyof Facts): Rule {
  const remedy = 'would cut the running nodes off from each other. Apply suspended: true first, then change it.';
  return {
    id,
    allowsUndo: true,
    check: ({ before, after }) => (
      when(differs(before, after, fact) && !before.suspended, path, `${transition(before[fact], after[fact])} ${remedy}`)
    ),
  };
}

const RULES: readonly Rule[] = [
  {
    id: 'redundancy-level',
    check: ({ before, after }) => when(
      differs(before, after, 'redundancyLevel'),
      'redundancyLevel',
      `${transition(before.redundancyLevel, after.redundancyLevel)} is not possible: the level is permanent. `
        + `Keep ${before.redundancyLevel}, or restore a backup into a new cluster.`,
    ),
  },
  {
    id: 'fewer-data-nodes',
    check: ({ before, after, live }) => {
      const [from, to] = [live?.groupsInUse ?? before.nodeGroups, after.nodeGroups].map((groups) => groups * after.redundancyLevel!);
      const message = `${transition(from, to)} would drop nodes that hold data. Keep ${from}, or restore a backup into a smaller cluster.`;
      return when(to < from && !differs(before, after, 'redundancyLevel'), 'dataNode.nodeCount', message);
    },
  },
  {
    // The last SQL node restarts first. A larger pool moves its ids up, clear of the others, and a smaller one down onto theirs.
    id: 'smaller-pool',
    allowsUndo: true,
    check: ({ before, after }) => when(
      after.poolSize! < before.poolSize! && after.sqlNodes! > 1 && !before.suspended,
      'mysqlNode.connectionPoolSize',
      `${transition(before.poolSize, after.poolSize)} would give a restarted SQL node ids that a running one holds. `
        + 'Go down to one SQL node or apply suspended: true first, then change it.',
    ),
  },
  {
    id: 'claim-template',
    check: ({ before, after }) => [...after.claims].flatMap(([name, { role, fields }]) => {
      const changes = changedFields(before.claims.get(name)?.fields ?? fields, fields, 'spec.volumeClaimTemplates');
      const what = changes.some(({ path }) => path.endsWith('].metadata.name'))
        ? 'a volume is added or removed'
        : changes.map(({ path, from, to }) => `${path.replace(/^.*?\]\.(spec\.)?(resources\.requests\.)?/, '')} ${transition(from, to)}`);
      const remedy = 'Keep it as it was, or see docs/runbook.md#grow-the-volumes.';
      return when(changes.length > 0, `${propOf(role)}.storage`, `a claim template cannot change (${[what].flat().join(', ')}). ${remedy}`);
    }),
  },
  {
    id: 'version-step',
    allowsUndo: true,
    check: ({ before: { version: from }, after: { version: to } }) => {
      const objection = from && to && objectionToStep(from, to);
      return objection ? [{ path: 'image', message: `NDB ${transition(formatVersion(from), formatVersion(to))} ${objection}` }] : [];
    },
  },
  {
    id: 'no-second-copy',
    allowsUndo: true,
    check: ({ before, after }) => when(
      before.redundancyLevel === 1 && needsEmptyVolumes(before, after),
      differs(before, after, 'encryptionSecret') ? 'dataNode.encryptionSecret' : 'dataNode.config',
      'another redo log layout or encryption needs empty volumes, and at redundancy level 1 there is no copy to refill them from. '
        + 'Keep the settings, or restore a backup into a new cluster.',
    ),
  },
  {
    id: 'no-running-partner',
    allowsUndo: true,
    check: ({ before, after }) => when(
      before.redundancyLevel !== 1 && needsEmptyVolumes(before, after) && (before.suspended || after.suspended),
      differs(before, after, 'encryptionSecret') ? 'dataNode.encryptionSecret' : 'dataNode.config',
      'another redo log layout or encryption needs empty volumes, which only a running partner can refill. '
        + 'Change it while the cluster is not suspended.',
    ),
  },
  {
    id: 'tls-required',
    allowsUndo: true,
    check: ({ before, after }) => when(
      before.nodesRequireTls && after.nodeTlsSecret === '' && !before.suspended,
      'tls',
      'the running nodes require TLS, and would shut out a node with no certificate. '
        + 'Apply tls.requireBetweenNodes: false first, then remove the certificate.',
    ),
  },
  {
    id: 'fixed-option',
    allowsUndo: true,
    check: ({ before, after }) => Object.entries(after.fixedOptions ?? {}).flatMap(([name, to]) => {
      const from = before.fixedOptions?.[name] ?? to;
      const message = `${transition(from, to)} is not possible: mysqld fixes it when it initializes a volume. `
        + `Keep ${from}, or restore a backup into a new cluster.`;
      return when(from !== to, `mysqlNode.config.${name}`, message);
    }),
  },
  {
    id: 'data-memory',
    check: ({ before, after, live }) => {
      const used = live?.usedDataMemory ?? 0;
      if (!(after.dataMemory! < before.dataMemory! && used > after.usableDataMemory!)) return [];
      const minimum = formatBytes(used * after.dataMemory! / after.usableDataMemory!);
      const message = `${formatBytes(after.dataMemory!)} cannot hold the ${formatBytes(used)} in use. Use ${minimum} or more.`;
      return [{ path: 'dataNode.config.DataMemory', message }];
    },
  },
  onlyWhileSuspended('addressing', 'addressing', 'addressing'),
  onlyWhileSuspended('management-port', 'managementNode.port', 'managementPort'),
  onlyWhileSuspended('data-port', 'dataNode.port', 'dataPort'),
  {
    id: 'still-rolling',
    // A full cluster cannot finish a change until it has more memory.
    check: ({ before, after, live }) => when(
      live?.hasChanges && live.state.phase === 'rolling' && !live.state.stalled && !(after.dataMemory! > before.dataMemory!),
      'cluster',
      `the last change is still rolling out (${live?.state.message}). Let it finish: cdk8s-ndb wait tells when.`,
    ),
  },
  {
    id: 'degraded',
    check: ({ live }) => when(
      live?.hasChanges && live.state.phase === 'degraded' && !live.state.blocked,
      'cluster',
      `it is degraded (${live?.state.message}). Bring that node back first.`,
    ),
  },
];

export function refusalsOf(update: Update): Refusal[] {
  const refusals = RULES.filter((rule) => !(rule.allowsUndo && update.live?.isUndo))
    .flatMap((rule) => rule.check(update).map((objection) => ({ rule: rule.id, ...objection })));
  // Node groups are alike, so each would give the same one.
  return [...new Map(refusals.map((refusal) => [refusal.path + refusal.message, refusal])).values()];
}

/** The rule for a cluster that is new while others are `gone`. Volumes are found by name and namespace. */
export function refusalsOfNewCluster(added: ClusterId, gone: readonly ClusterId[]): Refusal[] {
  const old = gone.find(({ name }) => name === added.name) ?? gone.find(({ namespace }) => namespace === added.namespace) ?? gone[0];
  if (!old) return [];
  const [rule, path] = old.name === added.name ? ['move', 'namespace'] as const : ['rename', 'name'] as const;
  const message = `${transition(titleOf(old), titleOf(added))} looks like a ${rule}, which would start an empty cluster and leave the `
    + `data behind. Keep the ${path} '${old[path]}', or keep both clusters until the data has been copied.`;
  return [{ rule, path, message }];
}
