import { GIB } from '../ndb/settings';
import { API_IDS } from '../ndb/topology';
import { isPlainMap } from '../plain-data';
import { Problems } from '../problems';
import { formatBytes, parseQuantity } from '../quantity';
import { checkCluster } from '../spec/cluster-spec';
import { Draft, Imported, leaveOut, refuseIfInvalid, splitProblem } from './draft';
import { Tree, evaluate, size } from './expressions';

/** Refusals of what the source's own world accepts: the prop's path and the message. Any other refusal is a mistake in the source. */
const DISPENSABLE: readonly (readonly [RegExp, RegExp])[] = [
  [/^dataNode\.config\./, /./],
  [/^image$/, /too old/],
  [/^(management|mysql)Node\.port$/, /^\d/],
  [/\.pod\.affinity\..*\.(mis)?matchLabelKeys$/i, /no such field/],
];
const SHORTFALL = /^(\S+) is less than the (\S+) that/;

function holderOf(props: Tree, path: string): { holder: Tree; key: string } {
  const keys = path.split(/[.[\]]+/);
  return { holder: keys.slice(0, -1).reduce((tree, key) => (tree[key] ??= {}), props), key: keys.at(-1)! };
}

/** Changes the draft so that one refusal goes away, if the source is not to blame for it. */
function repair({ props, locate }: Draft, refusal: string, problems: Problems): boolean {
  const { path, message } = splitProblem(refusal);
  const [, given, needed] = SHORTFALL.exec(message) ?? [];
  if (needed && /\.(storage\.size|limits\.memory)$/.test(path)) {
    const { holder, key } = holderOf(props, path);
    const bytes = key === 'size' ? Math.ceil(parseQuantity(needed)! / GIB) * GIB : parseQuantity(needed)!;
    holder[key] = key === 'size' ? size(bytes) : formatBytes(bytes);
    problems.warn(locate(path), `${given} is raised to ${formatBytes(bytes)}, since the config needs ${needed}.`);
    return true;
  }
  if (!DISPENSABLE.some(([where, why]) => where.test(path) && why.test(message))) return false;
  const { holder, key } = holderOf(props, path);
  if (holder[key] === undefined) return false;
  delete holder[key];
  leaveOut(problems, locate(path), key, message);
  return true;
}

/** NDB lets API slots have any id, and the cluster keeps a range for them. SQL nodes that run come first. */
function fitSlots({ props, locate }: Draft, problems: Problems): void {
  const { nodeCount = 1, maxNodeCount, connectionPoolSize: pool = 1 } = props.mysqlNode ?? {};
  const [most, free] = [maxNodeCount || nodeCount + 2, props.freeApiSlots ?? 2];
  const fits = most * pool + free <= API_IDS;
  if (fits || ![nodeCount, most, pool, free].every(Number.isInteger) || nodeCount * pool > API_IDS || most < nodeCount) return;
  const freeApiSlots = Math.min(free, API_IDS - Math.max(1, nodeCount) * pool);
  const room = Math.min(most, Math.floor((API_IDS - freeApiSlots) / pool));
  Object.assign(props, { freeApiSlots, mysqlNode: { ...props.mysqlNode, maxNodeCount: room } });
  const outcome = `${free} free slots and room for ${most} SQL nodes become ${freeApiSlots} and ${room}`;
  problems.warn(locate('freeApiSlots'), `${outcome}, since the two share ${API_IDS} node ids.`);
}

/** Without the props that say nothing. What goes to Kubernetes as it is stays whole: an empty selector there selects everything. */
function pruned(props: Tree): Tree {
  return Object.fromEntries(Object.entries(props).flatMap(([key, value]) => {
    const inner = isPlainMap(value) && key !== 'affinity' && key !== 'selector' ? pruned(value) : value;
    return inner === undefined || (isPlainMap(inner) && Object.keys(inner).length === 0) ? [] : [[key, inner]];
  }));
}

/** Puts a draft through the cluster's own checks until it passes them, or throws with every mistake of the source. */
export function reconcile(draft: Draft, source: string, problems: Problems): Imported {
  fitSlots(draft, problems);
  for (;;) {
    const checked = new Problems();
    const props = pruned(draft.props);
    checkCluster(evaluate(props), { name: 'db' }, checked);
    // One at a time, and sizes last: leaving a parameter out changes what the others need.
    const refusals = [...checked.errors].sort((a, b) => Number(b.includes('.config.')) - Number(a.includes('.config.')));
    if (refusals.some((refusal) => repair(draft, refusal, problems))) continue;
    checked.errors.map(splitProblem).forEach(({ path, message }) => problems.error(draft.locate(path), message));
    refuseIfInvalid(problems, source);
    return { props, notes: problems.warnings, warnings: checked.warnings };
  }
}
